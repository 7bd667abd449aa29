uniform sampler2D u_nearest;
uniform vec4 u_model;
in vec2 v_centre, v_point;
in vec4 v_color;
out vec4 color;

void main() {
  float radius = u_model.z * (1. - .4 * v_point.y);
  float cover = clamp(max(radius, .5) + .5 - distance(gl_FragCoord.xy, v_centre), 0., 1.);
  // Only points at rest hide others. The allowance lets a slanted surface's own points overlap.
  float behind = texelFetch(u_nearest, ivec2(gl_FragCoord.xy), 0).x - v_point.x - .012 - 2. * u_model.z / u_model.y;
  color = u_model.w > 0. ? vec4(v_point.x * step(.5, cover) * step(v_point.y, .3)) : v_color * cover * step(behind, 0.);
}
