#include "lib/pass.glsl"

// A shader effect's places are in short sides from the centre, with y up.

vec2 placeOf(vec2 at) {
  return (at - .5) * u_widget.zw;
}

vec2 coordOf(vec2 place) {
  return place / u_widget.zw + .5;
}

// One pixel of what is being drawn.
float pixel() {
  return 1. / min(RENDERSIZE.x, RENDERSIZE.y);
}

vec2 turned(vec2 p, float angle) {
  return p * cos(angle) + leftOf(p) * sin(angle);
}

// GLSL leaves `pow` undefined below 0, and `smoothstep` with its edges the other way round, so these do without.
float bell(float x) {
  return exp(-x * x);
}

float fading(float start, float end, float x) {
  return 1. - smoothstep(start, end, x);
}

// 1 at the origin, and 1/e at `radius`.
float bump(vec2 p, float radius) {
  return exp(-dot(p, p) / (radius * radius));
}

float luma(vec3 color) {
  return dot(color, vec3(.3, .59, .11));
}

vec4 premultiplied(vec4 color) {
  return vec4(color.rgb, 1) * color.a;
}
