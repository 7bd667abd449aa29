#include "lib/place.glsl"

// Past twelve squares, a strip gets wider cells and not more of them.
vec2 cellSize() {
  return max(u_widget.zw / 12., 1.) / sqrt(float(count));
}

vec2 homeOf(ivec2 cell, ivec2 grid) {
  return vec2(cell - grid / 2) * cellSize() + cellSize() * .5;
}

// Counted from the centre, so that a resize moves no point.
int keyOf(ivec2 cell, ivec2 grid) {
  ivec2 central = cell - grid / 2;
  return central.x + central.y * 4096;
}

float hueAt(vec2 place) {
  return .5 + dot(place / u_widget.zw, vec2(1.05, .3));
}
