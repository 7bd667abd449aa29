#include "lib/ground.glsl"
#include "lib/hash.glsl"
#include "dots/inks.glsl"

// A dither. Each cell turns to the next colour at a threshold of its own, and those are spread evenly over 0..1.

// Bayer's matrix of 8 by 8.
float orderedThreshold(ivec2 cell) {
  int rank = 0;
  for (int bit = 0; bit < 3; bit++) {
    ivec2 corner = cell >> bit & 1;
    rank = rank * 4 + (corner.x ^ corner.y) * 2 + corner.y;
  }
  return (float(rank) + .5) / 64.;
}

// How far along Hilbert's curve through a square of 256 a cell is.
uint alongHilbert(ivec2 cell) {
  int along = 0;
  for (int bit = 7; bit >= 0; bit--) {
    ivec2 corner = cell >> bit & 1;
    along = along * 4 + (corner.x * 3 ^ corner.y);
    if (corner.y == 0) cell = corner.x == 1 ? ~cell.yx : cell.yx;
  }
  return uint(along);
}

// Irrational steps keep any run of levels evenly spread, and the curve folds each run into a compact patch, so nothing
// clumps. Cells that touch are an odd number of steps apart, and a step of (5 - sqrt(17)) / 2 keeps those unlike.
float blueNoiseThreshold(ivec2 cell) {
  uint level = alongHilbert(cell) * 0x703e132bu + scramble(uint(u_seed.x));
  return (float(level >> 22) + .5) / 1024.;
}

// One of the two colours whose lumas are next below and above `level`, in whatever order the palette has them.
vec4 paletteDither(float level, float threshold) {
  vec2 range = paletteRange();
  if (range.x == range.y) return PALETTE(0) * vec4(1, 1, 1, step(threshold, isPale() ? 1. - level : level));
  float wanted = mix(range.x, range.y, level);
  vec4 below = PALETTE(0), above = below;
  vec2 gaps = vec2(2);
  for (int index = 0; index < PALETTE_STOPS; index++) {
    float gap = luma(PALETTE(index).rgb) - wanted;
    if (gap <= 0. && -gap < gaps.x) {
      below = PALETTE(index);
      gaps.x = -gap;
    }
    if (gap > 0. && gap < gaps.y) {
      above = PALETTE(index);
      gaps.y = gap;
    }
  }
  return gaps.y < 2. && gaps.x > threshold * (gaps.x + gaps.y) ? above : below;
}

// Premultiplied, and over the background.
vec4 ditherCell(vec4 color, ivec2 cell, float washed) {
  float threshold = pattern_ordered ? orderedThreshold(cell) : blueNoiseThreshold(cell);
  // Only what the picture covers is shared out again, so that its edge has the same tones as the rest.
  float share = threshold / max(color.a, 1e-4);
  // The picture's own colours get four levels in each channel.
  vec4 own = vec4(floor(color.rgb * 3. + 1. - share) / 3., 1);
  vec4 ink = mix(own, paletteDither(luma(color.rgb), share), washed);
  return over(premultiplied(ink) * float(share < 1.), premultiplied(background));
}
