#include "explode/particle.glsl"

uniform vec4 u_origin;

void main() {
  int index = spriteIndex();
  ivec2 cell = ivec2(gridCell(index, u_grid.x));
  vec2 home = homeOf(cell);
  vec4 traits = traitsOf(cell);
  float age = max(u_grid.z - leavesAt(home, traits.x), 0.) / (1. - crossing());
  float life = age / mix(.7, .999, traits.y);
  float opacity = 1. - fade * smoothstep(.45, 1., life);
  hideSprite();
  if (age == 0. && stirAt(home, traits.x) <= 0. || opacity <= 0.) return;

  v_color = PLAIN ? pictureTexel(home, 0) : picture(home, cellLevel());
  if (v_color.a == 0. && u_target.z > 0.) return;

  // Distances are in short sides. Particles start from rest, so nothing pops as they leave.
  vec4 luck = random4(index, 1);
  float travel = 1.5 * age * age / (age + .06) / (1. + .4 * age);
  vec2 outward = (home - u_origin.xy) * u_widget.zw;
  vec2 downwind = u_origin.z > 0. ? outward / (length(outward) + .2) : heading(radians(direction));
  vec2 drift = downwind * wind * mix(.92, 1.08, traits.z) + heading(luck.x * TAU) * luck.y * luck.y * luck.z * spread * 2.;
  drift.y -= gravity * age * mix(.4, .6, traits.z);
  vec2 at = home;
  for (int leg = 0; leg < 3; leg++) at += (drift + field(at).xy * swirl) * travel / 3. / u_widget.zw;
  placeParticle(home, at, age, opacity, fade * saturate(life), traits, luck);
}
