// Places one corner of one instance, for the camera or for the light's map of shadows.

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_uv_shines;
layout(location = 2) in vec4 corner_color;
layout(location = 3) in vec4 place_turn;
layout(location = 4) in vec4 size_frame;
layout(location = 5) in vec4 uv_rect;
layout(location = 6) in vec2 glow_transposed;
layout(location = 7) in vec4 color;
layout(location = 8) in vec4 flash;

// A model's corners in every frame, and how many one frame has. That is 0 for anything else.
uniform highp sampler2D frames;
uniform int corners;
uniform mat4 camera;
uniform vec3 camera_up;

out vec3 place;
out vec2 uv;
out vec4 tint;
out vec4 flashed;
out float glow;

void main() {
    vec3 own = corner;
    if (corners > 0) {
        int index = int(size_frame.w) * corners + gl_VertexID;
        int width = textureSize(frames, 0).x;
        own = texelFetch(frames, ivec2(index % width, index / width), 0).xyz;
    }
    own *= size_frame.xyz;
    float c = cos(place_turn.w), s = sin(place_turn.w);
    own.xz = vec2(own.x * c - own.z * s, own.x * s + own.z * c);
    if (pass == BILLBOARD || pass == HERO_BILLBOARD || pass == HALO) {
        vec3 right = vec3(1.0, 0.0, 0.0), up = camera_up;
#ifdef SHADOWS
        // For its shadow, a billboard stands upright and faces the light.
        vec2 away = normalize(place_turn.xz - light.xz + 0.0001);
        right = vec3(-away.y, 0.0, away.x);
        up = vec3(0.0, 1.0, 0.0);
#endif
        own = right * own.x - up * own.z;
    }
    place = place_turn.xyz + own;

    float shines = corner_uv_shines.z;
    uv = mix(uv_rect.xy, uv_rect.zw, mix(corner_uv_shines.xy, corner_uv_shines.yx, glow_transposed.y));
    tint = corner_color * mix(color, vec4(1.0), shines);
    flashed = flash;
    glow = max(glow_transposed.x, shines);
#ifdef SHADOWS
    gl_Position = from_light(place);
#else
    gl_Position = camera * vec4(place, 1.0);
#endif
}
