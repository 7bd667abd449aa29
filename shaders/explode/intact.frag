#include "explode/front.glsl"
#include "lib/picture.glsl"
#include "lib/second.glsl"

in vec2 v_at;
out vec4 color;

void main() {
  ivec2 cell = ivec2((gl_FragCoord.xy - u_cells.xy) / u_cells.zw * u_grid.xy);
  vec2 home = homeOf(cell);
  float grain = traitsOf(cell).x, ahead = leavesAt(home, grain) - u_grid.z;
  color = (PLAIN ? pictureTexel(v_at, 0) : picture(v_at, 0.)) * onPicture(v_at) ;
  vec4 from = color, to = PLAIN ? color : second(v_at, 0.);
  // The picture smoulders just ahead of the front.
  float heat = saturate(1. - ahead * 45.) * smoothstep(0., .1, u_grid.z) * u_glow * u_ember.a;
  color.rgb = min(color.rgb + u_ember.rgb * heat * .5 * color.a, color.a);
  color *= step(0., ahead);
  if (!PLAIN && u_grid.w > 0.) {
    // Where both pictures are solid all around, a blur of them fills the gaps between particles, so the page never shows through.
    float level = log2(min(u_widget.x, u_widget.y) / 48.);
    vec4 around = (picture(v_at, level + 4.) + second(v_at, level + 4.)) * .5, before = picture(v_at, level), after = second(v_at, level);
    // It leans to whichever is more like the surroundings, so that a shape on a plain ground leaves no ghost.
    float lean = smoothstep(.3, .7, u_grid.z) + 2. * (distance(before, around) - distance(after, around));
    if (ahead < 0.) color = mix(before, after, saturate(lean)) * smoothstep(.8, 1., around.a) * min(from.a, to.a);
    if (u_grid.z >= landsAt(home, grain) || isSame(from, to)) color = to;
  }
  if (!PLAIN && stirAt(home, grain) > 0.) color *= 0.;
}
