// What all shaders of a scene share.

precision highp float;
precision highp int;

// The numbers of `Pass`.
const int GROUND = 0, WALL = 1, POOL = 2, DECAL = 3, BILLBOARD = 5, CANOPY = 6, HERO = 7, HERO_BILLBOARD = 8, HALO = 9;

uniform int pass;
// Where the hero's light is, and how far it reaches.
uniform vec4 light;

// The light looks straight down with a very wide lens, so that one map has the shadows of the whole ground, evenly.
vec4 from_light(vec3 at) {
    float near = 0.3, far = light.y + 2.0, depth = light.y - at.y;
    vec2 aside = (at.xz - light.xz) * light.y / light.w;
    return vec4(aside, (depth * (far + near) - 2.0 * far * near) / (far - near), depth);
}
