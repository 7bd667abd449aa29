#include "lib/sprite.glsl"

// A model's points, as src/import/mesh.rs packs them.

struct Point {
  vec3 place, normal;
  vec4 color; // Transparent if the model has none.
};

vec3 turned(vec3 v, float angle, float tilt) {
  vec2 around = heading(angle), down = heading(tilt);
  v.xz = vec2(dot(v.xz, around), dot(v.xz, leftOf(around)));
  v.zy = vec2(dot(v.zy, down), dot(v.zy, leftOf(down)));
  return v;
}

Point pointOf(sampler2D table, int index, float angle) {
  vec4 texel = texelFetch(table, ivec2(gridCell(index, 1536.)), 0);
  ivec3 bits = ivec3(texel.xyz);
  return Point(
    turned(vec3((bits >> 8) - 32767) / 32767., angle + 1.9, .3),
    turned(vec3((bits & 255) - 127) / 127., angle + 1.9, .3),
    vec4(vec3(ivec3(texel.w) >> ivec3(16, 8, 0) & 255) / 255., step(0., texel.w)));
}
