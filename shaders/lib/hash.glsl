#include "lib/pass.glsl"

// Integer hashes, which unlike sin() give the same bits on every GPU. `scramble` matches src/random.rs.

uint scramble(uint bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352du;
  bits = (bits ^ bits >> 15) * 0x846ca68bu;
  return bits ^ bits >> 16;
}

// Four numbers in 0..1 that depend only on the seed and the two keys.
vec4 random4(int key, int variant) {
  uint first = scramble(uint(key) + uint(variant) * 0x9e3779b9u ^ uint(u_seed.x));
  uint second = scramble(first + 1u);
  return vec4(uvec4(first, first >> 16, second, second >> 16) & 65535u) / 65536.;
}
