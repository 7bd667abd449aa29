#include "lib/ground.glsl"
#include "lib/noise.glsl"
#include "dots/inks.glsl"
#include "dots/dither.glsl"

// What each cell is to show: an ink and its amount, the amounts of the four process inks, or a dither's own colour.

const float LAMP_AREA = .56;

// The same thing in two forms: a dither works from the colour, and the other patterns from the ink.
struct Tone {
  vec4 color;
  vec4 ink;
};

// The amount of ink in the fullest cell.
float fullest() {
  return mix(isAscii() ? .3 : LAMP_AREA, 1., fill);
}

// The mean over a mark, so that finer detail cannot beat with the grid. Mipmaps would darken a cut-out's edge.
vec4 meanAround(vec2 px) {
  vec2 span = isDither() || isAscii() ? cellPx() : cellPx() * 2., taps = min(ceil(span * .5), 16.);
  vec4 sum = vec4(0);
  for (float row = .5; row < taps.y; row++) {
    for (float column = .5; column < taps.x; column++) {
      vec2 tap = px + (vec2(column, row) / taps - .5) * span;
      // At a corner, one read takes in four pixels.
      sum += pictureAt((span.x > 3. ? round(tap) : tap) / u_widget.xy);
    }
  }
  return sum / (taps.x * taps.y);
}

// Slow bands, bent by noise. x: their strength from 0 to 1. y: the noise.
vec2 wavesAt(vec2 place) {
  vec2 p = place / sqrt(u_widget.zw);
  float noise = simplex(vec3(p * .6 + vec2(flow.y, 3.1), flow.x + .6), 0).w;
  float band = .5 + .5 * sin(dot(p, vec2(3.2, -5.4)) + noise * 2. - flow.z * 2. - 1.2);
  return vec2(band * (.8 + .2 * noise), noise);
}

// Lifts the middle tones and then applies `contrast`. Black and white stay as they are.
vec3 graded(vec3 color, float lift) {
  vec3 lifted = color * lift / (1. + color * (lift - 1.));
  vec3 light = pow(lifted + 1e-6, vec3(contrast)), shade = pow(max(1. - lifted, 1e-6), vec3(contrast));
  return light / (light + shade);
}

// The amount of ink that `grid` leaves in an empty cell.
float faintest() {
  return grid * .15;
}

Tone pictureTone(vec2 place) {
  float stops = touchAt(place) * 1.2;
  if (shimmer > 0.) stops += (wavesAt(place).x - .4) * shimmer * 2.5;
  vec4 color = straight(meanAround(coordOf(place) * u_widget.xy));
  color.rgb = graded(min(color.rgb, 1.), brightness * exp2(stops));
  vec4 ink = mix(ownInk(color.rgb), paletteInk(luma(color.rgb)), wash);
  // Process inks print the ground too.
  if (!PLAIN && pattern_cmyk) ink = vec4(mix(vec3(isPale()), ink.rgb, ink.a), 1);
  ink.a = max(ink.a * color.a, faintest() * max(color.a, background.a));
  return Tone(color, ink);
}

Tone waveTone(vec2 place) {
  vec2 waves = wavesAt(place);
  float touch = touchAt(place), level = graded(vec3(waves.x * waves.x), brightness).x;
  level = mix(1., level, exp(-2. * touch));
  // Dots stay small and apart, which is calm enough to go behind words.
  float strength = pattern_halftone || pattern_cmyk ? level * .44 + touch * .12 : level * .85;
  vec4 ink = ramp(level * .6 + touch * .3 + (coordOf(place).x - .25) * .85 + waves.y * .1);
  ink.a *= mix(faintest(), 1., strength);
  return Tone(vec4(vec3(isPale() ? 1. - strength : strength), saturate(strength * 5.)), ink);
}

vec4 cellValue() {
  vec2 cell = floor(isf_FragNormCoord * RENDERSIZE);
  if (any(greaterThan(cell, cellCount()))) return vec4(0);
  vec2 place = placeOf(((cell + .5) * cellPx() - marginPx()) / u_widget.xy);
  // These keep to the pixels, so the pointer pushes what they show.
  if (isDither() || isAscii()) place = beforePush(place);
  Tone tone;
  if (hasPicture()) tone = pictureTone(place);
  else tone = waveTone(place);
  if (isDither()) return ditherCell(tone.color, ivec2(cell), hasPicture() ? wash : 1.);
  if (!PLAIN && pattern_cmyk) return separated(mix(vec3(1), tone.ink.rgb, tone.ink.a));
  return vec4(tone.ink.rgb, tone.ink.a * fullest());
}
