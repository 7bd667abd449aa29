#include "beam/light.glsl"
#include "lib/sprite.glsl"

// A ribbon along the outline. An arc has more, which noise bends away from it.

out vec4 v_ribbon; // x: the way along. y: the way across. z: its brightness. w: the width of its core.
out vec3 v_place;

// Noise is read at the outline's own places, so it joins up.
float bendOf(vec2 place, int strand) {
  vec3 at = vec3(place + u_clock.w * 40., u_clock.z);
  float wide = simplex(at * vec3(vec2(1. / 80.), 1), strand).w, kinks = abs(simplex(at * vec3(vec2(1. / 30.), 2), strand + 8).w);
  return wide * 4.5 + (kinks - .3) * 7. + (abs(simplex(at * vec3(vec2(1. / 15.), 4), strand + 16).w) - .3) * 3.6;
}

void main() {
  vec2 cell = gridCell(spriteIndex(), u_beam.z), corner = quadCorner();
  float along = (cell.x + corner.x * .5 + .5) / u_beam.z, width = thickness * (1. + .6 * energy), level = 1., bend = 0.;
  vec4 edge = outlineAt(along, 0);
  if (pattern_arc && cell.y > 0.) {
    // The first strand is always there, and the others come and go.
    float surge = simplex(vec3(edge.xy / 120. + u_clock.w, u_clock.z * 2.), int(cell.y) + 24).w;
    level = cell.y > 1. ? smoothstep(-.15, .5, surge) * 1.1 : 2.1 + 1.2 * surge;
    width *= cell.y > 1. ? .6 : 1.;
    bend = bendOf(edge.xy, int(cell.y)) * (.45 + .35 * cell.y) * (1. + energy) * min(sqrt(u_beam.y / 1000.), 1.);
  } else if (pattern_arc) {
    level = 0.;
  }
  // It lies on the element's border, just within its edge.
  float across = corner.y * (width * 1.5 + 3.);
  v_place = vec3(edge.xy, cell.y == 0.);
  v_ribbon = vec4(along, across, level, width);
  gl_Position = vec4(toPixels(edge.xy + normalize(edge.zw) * (across + bend - .5)) / u_widget.xy * 2. - 1., 0, 1);
}
