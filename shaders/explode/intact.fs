#include "explode/front.glsl"
#include "lib/picture.glsl"
#include "lib/second.glsl"
#include "explode/burning.glsl"

in vec2 v_at;
out vec4 color;

void main() {
  ivec2 cell = ivec2((gl_FragCoord.xy - u_cells.xy) / u_cells.zw * u_grid.xy);
  vec2 home = homeOf(cell);
  float grain = traitsOf(cell).x, ahead = leavesAt(home, grain) - u_grid.z;
  color = (PLAIN ? pictureTexel(v_at, 0) : picture(v_at, 0.)) * onPicture(v_at);
  vec4 from = color, to = PLAIN ? color : second(v_at, 0.);
  // The picture smoulders just ahead of the front.
  float alight = smoothstep(0., .1, u_grid.z), heat = saturate(1. - ahead * 45.) * alight * glow * ember.a;
  color.rgb *= 1. - ash * alight * clamp(1.3 - ahead * vec3(17, 14, 12), 0., 1.);
  color.rgb = burning(color, ember.rgb * heat * mix(.5, heat * heat * heat * 1.5, ash));
  color *= step(0., ahead);
  if (!PLAIN && u_grid.w > 0.) {
    // Where both pictures are solid all around, a blur of them fills the gaps between particles, so the page never shows through.
    float level = log2(min(u_widget.x, u_widget.y) / 48.);
    vec4 around = (picture(v_at, level + 4.) + second(v_at, level + 4.)) * .5, before = picture(v_at, level), after = second(v_at, level);
    // It leans to whichever is more like the surroundings, so that a shape on a plain ground leaves no ghost.
    float lean = smoothstep(.3, .7, u_grid.z) + 5. * saturate(.7 - u_grid.z) * (distance(before, around) - distance(after, around));
    if (ahead < 0.) color = mix(before, after, saturate(lean)) * smoothstep(.8, 1., around.a) * min(from.a, to.a);
    if (u_grid.z >= landsAt(home, grain) || isSame(from, to)) color = to;
  }
  // Under what the pointer lifts off a solid picture is its shadow, and not the page.
  vec4 blur = picture(v_at, 5.);
  if (!PLAIN && stirAt(home, grain) > 0.) color = blur * vec4(.7, .7, .7, 1) * color.a * step(.99, blur.a);
}
