// A sprite in the place of each ball.

#define main placeBall
#include "bounce/ball.vs"
#undef main
#include "lib/strip.glsl"

void main() {
  placeBall();
  if (gl_Position.z > 1.) return;
  vec2 traits = stored(spriteIndex() * int(u_step.z), 2), place = (v_centre - u_target.xy * .5) / u_step.y;
  vec4 luck = fract(traits.x * vec4(61, 509, 4093, 1021));
  float spent = lifetime > 0. ? (traits.y + u_step.x) / lifetime : 0., scale = 1. - variety * (1. - traits.x * traits.x);
  // A picture needs more room than a dot to be made out, unless it has to keep to its ball.
  bool isLoose = collisions_off && (walls_none || shape_spark);
  float radius = isLoose ? max(u_step.w * 1.8, .11) * mix(scale, 1., .4) : u_step.w * scale * 1.12;
  // It tumbles by how far it goes, and so lies still when its ball does.
  float angle = (luck.y - .5) * 1.2 - place.x * mix(1., 2.6, luck.z) + place.y * (luck.y - .5) * 2.5;
  vec2 lean = sin(place.yx * 2.6 + luck.zy * TAU) * (collisions_on ? 0. : .75);
  placeFromStrip(floor(luck.w * u_strip.x), v_centre, radius * u_step.y * (1. - smoothstep(.8, 1., spent)), angle, lean, pick(luck.x));
}
