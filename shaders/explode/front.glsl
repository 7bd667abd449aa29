#include "lib/hash.glsl"
#include "lib/field.glsl"

// The picture is cut into cells. Until the front reaches a cell it is drawn as picture, and from then as a particle.

uniform vec4 u_grid; // xy: columns and rows. z: progress. w: 1 in a morph.
uniform vec4 u_cells; // What is cut up: its lower left corner and size, in pixels.
uniform vec4 u_touch; // xy: the pointer. w: how hard it stirs.

// The share of the run that the front takes to cross.
float crossing() {
  return u_grid.w > 0. ? .36 : .58;
}

vec2 homeOf(ivec2 cell) {
  return (u_cells.xy + (vec2(cell) + .5) / u_grid.xy * u_cells.zw) / u_widget.xy;
}

vec4 traitsOf(ivec2 cell) {
  return random4(cell.y * int(u_grid.x) + cell.x, 0);
}

// The progress at which a cell leaves.
float leavesAt(vec2 home, float grain) {
  // Most of a patch leaves together; a few cells go early, which frays the edge. A burning one is cleaner.
  return crossing() * mix(field(home).z * .5 + .5, 1. - grain * grain * grain, .05 - .042 * ash);
}

// The progress at which a cell of the second picture is in its place.
float landsAt(vec2 home, float grain) {
  return .999 - crossing() + leavesAt(home, grain);
}

// What a morph leaves as it is, but for the noise of compression.
bool isSame(vec4 from, vec4 to) {
  return distance(from, to) < .015;
}

// Above 0 where the pointer has shaken a cell loose.
float stirAt(vec2 at, float grain) {
  if (PLAIN) return -1.;
  vec2 away = (at - u_touch.xy) * u_widget.zw;
  return u_touch.w * saturate(1. - dot(away, away) * 22.) - .001 - grain * .15;
}
