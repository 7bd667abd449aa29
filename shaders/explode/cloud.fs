#include "lib/picture.glsl"

in vec2 v_centre;
in vec4 v_light;
in float v_radius;
out vec4 color;

void main() {
  vec2 offset = shape_square ? vec2(0) : gl_FragCoord.xy - v_centre;
  color = v_light;
  if (shape_round) color *= saturate(v_radius + .5 - length(offset));
  if (shape_picture) color *= picture(offset / v_radius * .5 + .5, log2(u_target.y / v_radius) - 1.);
}
