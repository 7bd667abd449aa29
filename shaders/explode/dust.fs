#include "lib/picture.glsl"
#include "explode/burning.glsl"

uniform vec4 u_grid, u_cells;
in vec2 v_centre;
in vec4 v_color, v_tone, v_frame, v_home;
out vec4 color;

void main() {
  vec2 offset = gl_FragCoord.xy - v_centre;
  vec2 local = vec2(dot(offset, v_frame.xy), dot(offset, leftOf(v_frame.xy)));
  // A flake is a crumpled leaf, curled along its length.
  local += v_home.w * v_frame.zw * .3 * sin(local.yx / v_frame.wz * vec2(3, 2.4) + v_home.xy * 999.);
  vec2 outside = abs(local) - v_frame.zw;
  float edge = max(outside.x, outside.y);
  edge = mix(edge, (length(local / v_frame.zw) - .8) * v_frame.w, v_home.w);
  if (shape_round) edge = mix(edge, length(local) - v_frame.z, v_home.z);

  color = v_color;
  vec2 inside = local / v_frame.zw * .5;
  // A particle large enough to be triangles carries its own piece of the picture.
  if (u_target.z + u_grid.w == 0.) color = picture(v_home.xy + inside * u_cells.zw / u_grid.xy / u_widget.xy, 0.);
  if (shape_picture) {
    vec2 whole = (u_area.xy + (inside + .5) * u_area.zw) / u_widget.xy;
    color = mix(color, picture(whole, log2(u_area.w / v_frame.w) - 1.) * color.a, v_home.z);
  }
  color.rgb = mix(color.rgb * (1. - ash * sign(v_home.w)), vec3(.3 + .4 * inside.y) * color.a, v_home.w);
  color.rgb = burning(color, v_tone.rgb * mix(1., 2. * exp(edge), v_home.w));
  color *= v_tone.a * saturate(.5 - edge);
}
