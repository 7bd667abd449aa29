#include "explode/front.glsl"
#include "lib/picture.glsl"
#include "lib/second.glsl"

in vec2 v_at;
out vec4 color;

void main() {
  ivec2 cell = ivec2((gl_FragCoord.xy - u_cells.xy) / u_cells.zw * u_grid.xy);
  vec2 home = homeOf(cell);
  float grain = traitsOf(cell).x, ahead = leavesAt(home, grain) - u_grid.z;
  color = picture(v_at, 0.) * onPicture(v_at) * step(0., ahead);
  // The picture smoulders just ahead of the front.
  float heat = exp(max(ahead, 0.) * -100.) * smoothstep(0., .1, u_grid.z) * u_glow * u_ember.a;
  color.rgb = min(color.rgb + u_ember.rgb * heat * .5 * color.a, color.a);
  if (u_grid.w > 0. && u_grid.z >= landsAt(home, grain)) color = second(v_at, 0.);
  if (stirAt(home, grain) > 0.) color *= 0.;
}
