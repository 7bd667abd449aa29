#include "lib/hash.glsl"
#include "lib/field.glsl"

// The picture is cut into cells. Until the front reaches a cell it is drawn as picture, and from then as a particle.

uniform vec4 u_grid; // xy: columns and rows. z: progress.
uniform vec4 u_area; // The visible picture: its lower left corner and size, in pixels.

// The share of the run that the front takes to cross.
const float CROSSING = .58;

vec2 homePx(ivec2 cell) {
  return u_area.xy + (vec2(cell) + .5) / u_grid.xy * u_area.zw;
}

vec4 traitsOf(ivec2 cell) {
  return random4(cell.y * int(u_grid.x) + cell.x, 0);
}

// Negative before the front arrives, and at least 1 by the end of the run.
float ageOf(ivec2 cell, float grain) {
  float order = field(homePx(cell) / u_widget.xy).z * .5 + .5;
  // Most of a patch leaves together; a few cells go early, which frays the edge.
  float start = CROSSING * mix(order, 1. - grain * grain * grain, .05);
  return (u_grid.z - start) / (1. - CROSSING);
}
