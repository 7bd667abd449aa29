#include "lib/pass.glsl"

uniform vec4 u_margin; // How far the drawing reaches past the box, in pixels.

// What spills out of the box fades before the drawing ends, so that nothing is cut in a straight line.
float edgeFade(vec2 px) {
  vec2 at = px * u_widget.xy / u_target.xy, outside = max(u_margin.x - min(at, u_widget.xy - at), 0.);
  return u_margin.x > 0. ? 1. - smoothstep(.25, 1., length(outside) / u_margin.x) : 1.;
}
