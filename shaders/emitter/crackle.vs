#include "emitter/life.glsl"
#include "lib/sprite.glsl"

// The small sparks that a particle breaks into at its end.

uniform vec4 u_parts; // How many there are.
out vec4 v_ink;
out float v_radius;

const float CRACKLE_S = .45;

void main() {
  vec2 cell = gridCell(spriteIndex(), u_parts.x);
  Particle it = particleAt(int(cell.y));
  vec4 own = random4(it.birth.serial, 4 + int(cell.x)), color = paintOf(it);
  float spent = (it.age - it.life) / (CRACKLE_S * mix(.4, 1., own.x)), whole = min(size * (shape_spark ? 4. : .5), .04) * u_batch.x;
  vec2 px = placeAt(it, it.life + (it.age - it.life) * .5) + heading(own.y * TAU) * whole * mix(.6, 2.6, own.z) * (1. - exp(-4. * spent));
  float wanted = whole * mix(.35, 1., own.w * own.w) * (1. - spent * spent);
  v_radius = max(wanted, 1.5);
  v_ink = vec4(mix(color.rgb, vec3(1, .9, .6), .3), 1) * color.a * saturate(wanted / v_radius) * edgeFade(px);
  placeSquare(px, v_radius + 1.);
  if (spent < 0. || spent >= 1.) hideSprite();
}
