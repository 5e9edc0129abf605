// Colours one pixel of a scene. Colours are in sRGB and multiplied by their alpha, as egui's are.

uniform sampler2D picture;
uniform highp sampler2DShadow shadows;
uniform vec3 eye;
uniform vec3 light_color;
// The colour of the dark, with the distance at which the fog is whole.
uniform vec4 dark;
uniform float ambient;

in vec3 place;
in vec2 uv;
in vec4 tint;
in vec4 flashed;
in float glow;

out vec4 result;

#ifndef SHADOWS
// How much of the light reaches a point, from 0 to 1.
float unshadowed(vec3 at) {
    vec4 seen = from_light(at);
    vec3 mapped = seen.xyz / max(seen.w, 0.01) * 0.5 + 0.5;
    float share = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 aside = (vec2(tap % 2, tap / 2) - 0.5) * 0.0016;
        share += texture(shadows, vec3(mapped.xy + aside, mapped.z));
    }
    return seen.w < 0.4 ? 1.0 : share / 4.0;
}
#endif

void main() {
    vec4 own = texture(picture, uv) * tint;
#ifdef SHADOWS
    if (own.a < 0.5) discard;
    result = own;
#else
    // Every face is flat, so the slope of its place gives its normal.
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    normal *= sign(dot(normal, eye - place));
    float away = distance(place.xz, light.xz);
    float clear = 1.0 - smoothstep(dark.w * 0.35, dark.w, away);
    if (pass == HALO || pass == POOL) {
        float fade = max(1.0 - length(uv * 2.0 - 1.0), 0.0);
        result = vec4(tint.rgb * fade * fade * mix(0.35, 1.0, clear), 0.0);
        return;
    }
    if (pass == DECAL) {
        result = own;
        return;
    }
    if (own.a < (pass == CANOPY ? 0.02 : 0.3)) discard;

    bool is_billboard = pass == BILLBOARD || pass == HERO_BILLBOARD;
    vec3 to_light = normalize(light.xyz - place);
    float strength = pow(max(1.0 - away / light.w, 0.0), 1.7) * 1.75;
    float facing = pass == GROUND || is_billboard ? 1.0 : 0.15 + 0.95 * max(dot(normal, to_light), 0.0);
    if (pass == WALL && normal.y > 0.7) facing = 0.1;
    if (!is_billboard && pass < CANOPY) facing *= mix(0.1, 1.0, unshadowed(place + normal * 0.05 + to_light * 0.06));
    // What light there is in the dark takes its hue, and comes from above and a little from the left.
    vec3 hue = mix(dark.rgb / max(max(dark.r, dark.g), max(dark.b, 0.01)), vec3(1.0), 0.35 + 0.65 * ambient);
    float sky = is_billboard ? 1.0 : 0.62 + 0.38 * dot(normal, vec3(-0.42, 0.88, 0.22));
    vec3 lit = hue * ambient * sky + light_color * strength * facing * (1.0 - ambient * 0.85);
    vec3 color = own.rgb * min(lit + glow * (pass == GROUND || glow >= 1.0 ? 1.0 : sky), vec3(1.35));
    color = color * (1.0 - flashed.a) + flashed.rgb * own.a;
    // Holes fade into the dark as they sink.
    clear *= clamp(1.0 + place.y * 0.55, 0.0, 1.0);
    result = vec4(mix(dark.rgb * own.a, color, mix(clear, 1.0, min(glow, 1.0) * 0.6)), own.a);
#endif
}
