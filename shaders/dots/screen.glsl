#include "dots/grid.glsl"

// A halftone screen: a mark in each tile. Moire is detail that is too fine for the pixels, so every edge is blurred, in a
// way that keeps the mark's area.

const float PI = TAU / 2.;

// In tiles of a screen that is turned by `angle` degrees more than `direction`.
vec2 onScreen(vec2 place, float angle) {
  return turned(place, -radians(direction + angle)) / pitch();
}

// How far an edge is blurred each way, in tiles.
float edgeReach() {
  return 1.4 * pixel() / pitch();
}

// From 1 to 0 as `beyond` goes from -1 to 1. A plain smoothstep has corners that would still beat with the pixels.
vec4 edge(vec4 beyond) {
  vec4 x = clamp(beyond, -1., 1.), squared = x * x;
  return .5 - x * (1.09375 - squared * (1.09375 - squared * (.65625 - squared * .15625)));
}

// The nearest area whose mark and gaps are wide enough for pixels to show.
float drawable(float area) {
  float speck = edgeReach() * edgeReach();
  return clamp(area, 2. * speck, 1. - 2. * speck);
}

// The radius of discs that cover `area`. Where they overlap, it comes from a fit that is within 0.002 of the area.
float radiusFor(float area) {
  if (area < PI / 4.) return sqrt(area / PI);
  return .7071 - .2071 * sqrt(max(sqrt(.02945 + .172 * (1. - area)) - .1716, 0.) / .086);
}

// The four nearest discs. Blur adds its variance to the square of a radius, so that is taken off first.
float discs(vec2 offset, float area) {
  vec4 x = vec4(offset.x, 1. - offset.x, offset.x, 1. - offset.x), y = vec4(offset.yy, 1. - offset.yy);
  float reach = edgeReach(), radius = radiusFor(area - PI * reach * reach / 9.);
  return min(dot(edge((sqrt(x * x + y * y) - radius) / reach), vec4(1)), 1.);
}

// Bars of that width, upright in x and level in y. Each is one edge less another, and the next bar may reach here too.
vec2 bars(vec2 offset, float width) {
  vec4 middles = vec4(offset, 1. - offset);
  vec4 inside = edge((middles - width * .5) / edgeReach()) - edge((middles + width * .5) / edgeReach());
  return inside.xy + inside.zw;
}

// How much of this pixel is in a mark of that area.
float markAt(vec2 at, float area) {
  vec2 offset = abs(fract(at) - .5);
  if (PLAIN || shape_round) return discs(offset, area);
  vec2 inside = bars(offset, shape_line ? area : sqrt(area));
  return shape_line ? inside.y : inside.x * inside.y;
}

// Makes a mark of any area average to `amount`: one too large fades, and one too small has its gaps filled.
float withTone(float mark, float area, float amount) {
  return mix(max(amount - area, 0.) / (1. - area), min(amount / area, 1.), mark);
}
