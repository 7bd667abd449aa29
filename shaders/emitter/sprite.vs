#include "emitter/life.glsl"
#include "lib/strip.glsl"

// A sprite in the place of each particle.

void main() {
  Particle it = particleAt(spriteIndex());
  vec2 px = placeAt(it, it.age), lean = sin(it.age * mix(vec2(3, 2), vec2(6, 4), it.traits.zw) + it.luck.yz * TAU) * .7 * saturate(flutter);
  vec4 color = paintOf(it);
  color.a *= opacityOf(it) * edgeFade(px);
  // A picture needs more room than a speck to be made out.
  float enlarged = shape_spark ? 10.4 : shape_confetti ? 3. : shape_star ? 1.4 : 1.;
  float halfSide = radiusOf(it, min(variety, .42)) * enlarged * smoothstep(-.06, .15, abs(it.age));
  float angle = it.traits.y - .5 + it.age * (it.traits.z - .5) * 2. * min(spin, 3.);
  placeFromStrip(floor(turnOf(it) * round(u_strip.x)), px, halfSide, angle, lean, color);
  if (!isAlive(it)) hideSprite();
}
