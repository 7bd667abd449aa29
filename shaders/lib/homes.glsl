// Places that are evenly spread, as src/effects/homes.rs finds them on a picture.

// The points of a sequence that fills a square evenly, however few of them are taken.
vec2 evenPoint(int index) {
  return vec2(uint(index) * uvec2(3242174889u, 2447445414u) + 0x80000000u >> 8) / 16777216.;
}

vec2 storedHome(sampler2D homes, int index) {
  vec4 bytes = texelFetch(homes, ivec2(index & 1023, index >> 10), 0) * 255.;
  return (bytes.xy * 256. + bytes.zw + .5) / 65536.;
}
