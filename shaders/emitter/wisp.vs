#include "emitter/life.glsl"
#include "lib/sprite.glsl"

// A wisp is a sheet of vapour along the path that a particle has come by. It twists, and is densest where it is seen edge on.

uniform vec4 u_parts; // How many segments it has.
out vec4 v_ink;
out vec2 v_across; // x: from -1 to 1. y: how sharp its one edge is.

void main() {
  vec2 cell = gridCell(spriteIndex(), u_parts.x), corner = quadCorner();
  Particle it = particleAt(int(cell.y));
  float back = (cell.x + corner.x * .5 + .5) / u_parts.x, whole = spentOf(it);
  // From here on it is the part of the sheet that this end of the segment is on.
  it.age = max(it.age - back * it.life * .6, 0.);
  vec2 ahead = thrown(it, it.age + .25) - thrown(it, it.age);
  float spent = spentOf(it), twist = sin(it.age * mix(1.2, 2.4, it.luck.y) + it.luck.z * TAU + whole * 3.);
  float facing = .22 + .78 * abs(twist), body = sin(back * TAU * .5) * (1. - whole * whole * whole);
  // Its edges go through the eddies too, so it never folds over itself.
  it.home += leftOf(normalize(ahead + 1e-6)) * radiusOf(it, variety) / unitPx() * (corner.y * facing + twist * .4);
  vec2 px = placeAt(it, it.age);
  vec4 color = paintOf(it);
  v_across = vec2(corner.y * (it.traits.x < .5 ? -1. : 1.), 1. - spent);
  v_ink = vec4(color.rgb, 1) * color.a * saturate(opacityOf(it) * body * .5 / facing);
  gl_Position = vec4(px / u_target.xy * 2. - 1., 0, 1);
  if (whole >= 1.) hideSprite();
}
