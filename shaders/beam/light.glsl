#include "lib/hash.glsl"
#include "lib/noise.glsl"
#include "lib/outline.glsl"
#include "lib/palette.glsl"
#include "lib/tone.glsl"

// The light that the outline gives off. Lengths are CSS pixels, and `along` is a share of the way round.

uniform vec4 u_box; // Its lower left corner and size, in pixels.
uniform vec4 u_beam; // x: a CSS pixel in pixels. y: the perimeter. z: how many parts the pass draws. w: the start's share of a lap.
uniform vec4 u_clock; // x: the angle that it has turned by. y: its laps a second. zw: how far an arc has writhed.
uniform vec4 u_touch;

vec2 toPixels(vec2 place) {
  return u_box.xy + place * u_beam.x;
}

vec2 pointerPlace() {
  return (u_touch.xy * u_widget.xy - u_box.xy) / u_beam.x;
}

float headAlong() {
  return u_clock.x / TAU + u_beam.w;
}

float swell() {
  return brightness * (1. + 1.4 * energy);
}

vec3 inkOf(vec4 color) {
  return color.rgb * color.a;
}

// The palette round a circle.
vec3 wheel(float turns) {
  float place = fract(turns) * PALETTE_LENGTH;
  return inkOf(mix(colorAt(floor(place)), colorAt(mod(floor(place) + 1.5, ceil(PALETTE_LENGTH)) - .5), smoothstep(0., 1., fract(place))));
}

// One comet runs through the palette from head to tail. Several each start at a colour of their own.
vec3 cometInk(float nth, float share) {
  return count > 1. ? wheel((nth + share * .7) / count) : inkOf(ramp(saturate(share * 1.5)));
}

// rgb: its colour. a: how bright it is.
vec4 comets(float along) {
  float gap = u_beam.y / count, turns = (headAlong() - along) * (rate < 0. ? -count : count) + 4. / gap;
  float behind = fract(turns) * gap - 4., share = saturate(behind / (gap * min(tail * (1. + .6 * energy), 1.) - 4.));
  float left = 1. - share, heat = exp(-max(behind, 0.) / 26.);
  return vec4(cometInk(mod(floor(turns) + .5, count) - .5, share), smoothstep(-4., 1., behind) * left * (1.5 * left + .35 + 2.2 * heat));
}

vec4 aura(float along) {
  float turns = along - headAlong(), angle = along * TAU;
  float waves = sin(2. * angle + 3. * u_clock.x) * .5 + sin(3. * angle - 4. * u_clock.x + 1.3) * .5;
  return vec4(wheel(turns + .06 * waves), (1.15 + .55 * waves) * (1. + .2 * sin(2. * u_clock.x)));
}

vec4 arc(float along, vec2 place) {
  float surge = simplex(vec3(place / 150. + u_clock.w, u_clock.z), 7).w;
  return vec4(inkOf(ramp(.5 - .5 * cos((along - headAlong()) * TAU))), 1.05 + .65 * surge);
}

// A lamp is held near the element: by the pointer or, with none, a little inside the outline.
vec4 spot(vec2 place) {
  vec2 across = outlineAt(headAlong() + .5, 0).xy, lamp = mix(outlineAt(headAlong(), 0).xy, across, .08);
  float gap = distance(place, mix(lamp, pointerPlace(), saturate(u_touch.z))) / (u_beam.y * .13);
  return vec4(inkOf(ramp(saturate(gap * .7))), 2.6 * exp(-gap * gap * .8));
}

vec4 emitted(float along, vec2 place) {
  vec4 light = pattern_comet ? comets(along) : pattern_aura ? aura(along) : pattern_arc ? arc(along, place) : spot(place);
  vec2 away = (place - pointerPlace()) / 70.;
  if (!pattern_spot) light.a += u_touch.z * .9 * exp(-dot(away, away));
  return light * vec4(1, 1, 1, swell());
}
