#include "lib/sprite.glsl"
#include "lib/palette.glsl"
#include "bounce/flight.glsl"

uniform sampler2D u_table; // Three texels to a pair of balls, 512 pairs to a row.
uniform vec4 u_step; // x: seconds since the last step. y: pixels to a unit. z: only every zth ball is drawn. w: the largest radius.
uniform vec4 u_bounds;
out vec4 v_color;
out vec4 v_frame; // xy: the ball's own x axis. zw: its half-size in pixels.
out float v_sag; // How far a streak's middle is bent to the left.

vec2 stored(int ball, int part) {
  vec4 pair = texelFetch(u_table, ivec2((ball >> 1 & 511) * 3 + part, ball >> 10), 0);
  return (ball & 1) == 0 ? pair.xy : pair.zw;
}

void main() {
  int ball = spriteIndex() * int(u_step.z);
  vec2 place = stored(ball, 0), velocity = stored(ball, 1), traits = stored(ball, 2);
  float grade = traits.x, age = traits.y + u_step.x;
  float spent = lifetime > 0. ? age / lifetime : 0.;
  hideSprite();
  if (age < -1e-5 || spent >= 1.) return;

  float scale = 1. - variety * (1. - grade * grade), radius = u_step.w * scale;
  vec2 acceleration = vec2(wind / (mass * scale * scale), -gravity);
  // In a pile, other balls cancel the forces.
  if (collisions_on) acceleration *= 0.;
  // There a ball shrinks away as it does in the simulation, or it would hover and overlap the others.
  if (collisions_on) radius *= min((1. - spent) * 5., 1.);
  fly(place, velocity, acceleration, u_bounds.xy + radius, u_bounds.zw - radius, u_step.x);

  // The grade's later digits serve as further random numbers.
  vec3 luck = fract(grade * vec3(61, 509, 4093));
  radius *= u_step.y * sqrt(u_step.z) * (collisions_on ? 1. : 1. - smoothstep(.8, 1., spent));
  vec4 ink = shape_spark ? ramp(saturate(spent * 1.2 + luck.x * .4 - .2)) : pick(shape_firework ? fract(float(ball / int(burst)) * .382) : luck.x);
  vec2 centre = u_target.xy * .5 + place * u_step.y, axis = vec2(1, 0), halfSize = vec2(radius);
  v_sag = 0.;
  // A loose or a glossy ball swells as it is born.
  if (shape_sphere && (collisions_off || gloss > 0.)) halfSize *= smoothstep(-.3, .3, age) * 2. - 1.;
  if (shape_spark || shape_firework) {
    // A streak is the flight of the last moment, as on a photograph. It was faster then, and had fallen less.
    float exposure = min(shape_firework ? 1. / (abs(gravity) * .5 + .5) : .06 * sqrt(u_step.z), age * .62), slowing = drag + .1;
    float flown = (exp(slowing * exposure) - 1.) / slowing;
    vec2 streak = (velocity * flown - acceleration * (flown - exposure) / slowing) * u_step.y * .5;
    axis = normalize(streak + 1e-4);
    v_sag = -dot(acceleration, leftOf(axis)) * u_step.y * exposure * exposure * .13;
    halfSize.x += length(streak);
    centre -= streak;
    // Where they start they are crowded, so each is faint there. Then some are brighter than white.
    ink.a *= (1. - spent * spent) * saturate(.3 + spent * 3.) * (1. + 2.5 * luck.y * (1. - spent));
  }
  if (shape_confetti) {
    // Paper tumbles about both axes and sways as it falls.
    float tumble = cos(age * mix(4., 9., luck.y) + luck.z * TAU);
    axis = heading(luck.y * TAU + age * (luck.z - .5) * 7.);
    halfSize.y *= .6 * abs(tumble);
    centre.x += sin(age * mix(2., 4., luck.z) + luck.y * TAU) * radius * 1.5 * saturate(age);
    ink.rgb *= .86 + .14 * tumble;
  }
  // Under a pixel, a ball gets fainter instead of smaller.
  v_frame = vec4(axis, max(halfSize, .5));
  v_color = vec4(ink.rgb, 1) * ink.a * halfSize.x * halfSize.y / (v_frame.z * v_frame.w);
  float room = shape_sphere ? 1.6 : 1.;
  // A plain disc is cut out as a speck of dust is, from its centre and reach.
  if (PLAIN) v_frame = vec4(centre, v_frame.z + .5, v_frame.w);
  if (PLAIN) placeSquare(centre, v_frame.w + .1);
  else placeSprite(centre, axis * (v_frame.z * room + .5), leftOf(axis) * (v_frame.w * room + .5 + abs(v_sag)));
}
