#include "lib/noise.glsl"
#include "lib/field.glsl"

// xy: the eddies' velocity. z: when the front arrives here, from -1 (first) to 1 (last).

uniform vec4 u_depth, u_cells;
uniform vec4 u_origin; // xy: where a round front starts. z: 1 if the front is round.
in vec2 v_at;
out vec4 color;

void main() {
  vec2 p = (v_at - .5) * u_widget.zw;
  vec4 large = simplex(vec3(p * 1.2, u_depth.x), 0), small = simplex(vec3(p * 3.8, u_depth.x), 1);
  // Pure curl keeps dust evenly spread. A little pull towards the noise's ridges gathers it into filaments.
  vec2 slope = large.xy * .14 + small.xy * .1;
  vec2 velocity = leftOf(slope) + slope * .45;

  vec2 halfArea = u_cells.zw * .5, fromCentre = v_at * u_widget.xy - u_cells.xy - halfArea;
  vec2 towards = heading(radians(direction));
  // The tear does not move with time, or particles would flicker back into the picture.
  float tear = simplex(vec3(p * 1.7, 0), 2).w * .75 + simplex(vec3(p * 5., 0), 3).w * .3 + simplex(vec3(p * 13., 0), 4).w * .12;
  float order = tear;
  if (motion_sweep) order = -dot(fromCentre, towards) / dot(halfArea, abs(towards));
  order = mix(order, tear, ragged * .5) * (1. + ragged * .3);
  if (u_origin.z > 0.) {
    // It starts at once and in the very spot, and only then grows ragged.
    vec2 start = (u_origin.xy - .5) * u_widget.xy;
    order = length((v_at - u_origin.xy) * u_widget.xy) / length(halfArea + abs(start)) * (2. + tear * ragged) - 1.;
  }
  color = packField(clamp(vec3(velocity, order), -1., 1.));
}
