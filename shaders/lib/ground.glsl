#include "lib/place.glsl"
#include "lib/tone.glsl"
#include "lib/dither.glsl"

// How light is shown on `inputImage` and `background`. Colours here are premultiplied.

bool hasPicture() {
  return textureSize(inputImage, 0) != ivec2(1);
}

vec4 over(vec4 upper, vec4 lower) {
  return upper + lower * (1. - upper.a);
}

vec4 pictureAt(vec2 at) {
  return premultiplied(textureLod(inputImage, at, 0.)) * (1. - dim * background.a);
}

vec4 groundAt(vec2 at) {
  return over(pictureAt(at), premultiplied(background));
}

// Light can only brighten a dark ground or a picture, and tints a pale one.
vec4 lit(vec4 ground, vec3 light) {
  vec4 ink = asInk(light);
  float pallor = smoothstep(.35, .7, luma(background.rgb)) * background.a;
  return ink + ground * (1. - mix(ink, ink.aaaa, pallor));
}

vec4 straight(vec4 color) {
  return vec4(color.rgb / max(color.a, 1e-4), color.a);
}

vec4 dithered(vec4 color) {
  return straight(color + dither() * saturate(color.a * 255.) * vec4(1, 1, 1, color.a < 1.));
}
