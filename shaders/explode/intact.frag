#include "explode/front.glsl"
#include "lib/picture.glsl"
#include "lib/second.glsl"

in vec2 v_at;
out vec4 color;

void main() {
  ivec2 cell = ivec2((gl_FragCoord.xy - u_cells.xy) / u_cells.zw * u_grid.xy);
  vec2 home = homeOf(cell);
  float grain = traitsOf(cell).x, ahead = leavesAt(home, grain) - u_grid.z;
  color = (PLAIN ? pictureTexel(v_at, 0) : picture(v_at, 0.)) * onPicture(v_at) * step(0., ahead);
  // The picture smoulders just ahead of the front.
  float heat = saturate(1. - ahead * 45.) * smoothstep(0., .1, u_grid.z) * u_glow * u_ember.a;
  color.rgb = min(color.rgb + u_ember.rgb * heat * .5 * color.a, color.a);
  if (!PLAIN && u_grid.w > 0. && u_grid.z >= landsAt(home, grain)) color = second(v_at, 0.);
  if (!PLAIN && stirAt(home, grain) > 0.) color *= 0.;
}
