#include "dots/grid.glsl"

// The characters . - : / + = * o X % # @, as strokes of a round pen. They are drawn in a row at the size of a
// cell, and then weighed, so that tones are right at any size. A character is 1 high and 0.6 wide, about its middle.

const int GLYPHS = 12;

float toLine(vec2 p, vec2 start, vec2 end) {
  vec2 along = end - start;
  return distance(p, start + along * saturate(dot(p - start, along) / dot(along, along)));
}

// A line from the middle to `end`, and as far the other way.
float toBar(vec2 p, vec2 end) {
  return toLine(p, -end, end);
}

// A ring that is drawn out upwards by `stretch` at each end.
float toRing(vec2 p, float radius, float stretch) {
  return abs(toBar(p, vec2(0, stretch + 1e-4)) - radius);
}

float toPercent(vec2 p) {
  float rings = toRing(p * sign(p.y - p.x) - vec2(-.11, .22), .085, .01);
  return min(rings, toBar(p, vec2(.18, .27)));
}

float toHash(vec2 p) {
  float uprights = toBar(vec2(abs(p.x - p.y * .12) - .1, p.y), vec2(0, .34));
  return min(uprights, toBar(vec2(p.x, abs(p.y) - .13), vec2(.22, 0)));
}

float toAt(vec2 p) {
  bool isOpening = p.x > .08 && p.y < -.1;
  float outer = isOpening ? toLine(p, vec2(.08, -.355), vec2(.14, -.34)) : toRing(p, .22, .15);
  return min(outer, toRing(p - vec2(.09, 0), .12, .03));
}

// From the lightest to the heaviest.
float toGlyph(vec2 p, int glyph) {
  vec2 folded = abs(p);
  if (glyph == 0) return distance(p, vec2(0, -.2)) - .025;
  if (glyph == 1) return toBar(p, vec2(.14, 0));
  if (glyph == 2) return distance(folded, vec2(0, .17)) - .035;
  if (glyph == 3) return toBar(p, vec2(.14, .3));
  if (glyph == 4) return min(toBar(p, vec2(.19, 0)), toBar(p, vec2(0, .2)));
  if (glyph == 5) return toBar(folded - vec2(0, .12), vec2(.19, 0));
  if (glyph == 6) return min(toBar(folded, vec2(.18, .11)), toBar(p, vec2(0, .22)));
  if (glyph == 7) return toRing(p, .17, .04);
  if (glyph == 8) return toBar(folded, vec2(.19, .32));
  if (glyph == 9) return toPercent(p);
  if (glyph == 10) return toHash(p);
  return toAt(p);
}

int glyphFor(float amount) {
  return min(int(amount * float(GLYPHS + 1)), GLYPHS - 1);
}

float glyphSheet() {
  vec2 px = isf_FragNormCoord * RENDERSIZE, cellSize = cellPx();
  int glyph = int(px.x / cellSize.x);
  // The middle is that of a pixel, which keeps thin strokes sharp.
  vec2 middle = floor(cellSize * .5) + .5 + vec2(float(glyph) * cellSize.x, 0);
  float inside = .055 - toGlyph((px - middle) / cellSize.y, glyph);
  return saturate(inside * cellSize.y + .5);
}

// The share of its cell that a character covers.
float glyphArea() {
  vec2 cellSize = cellPx(), corner = vec2(floor(isf_FragNormCoord.x * RENDERSIZE.x) * cellSize.x, 0);
  vec2 taps = min(cellSize, 48.);
  float sum = 0.;
  for (float row = .5; row < taps.y; row++) {
    for (float column = .5; column < taps.x; column++) sum += texelFetch(glyphs, ivec2(corner + vec2(column, row) / taps * cellSize), 0).r;
  }
  return clamp(sum / (taps.x * taps.y), .001, .999);
}
