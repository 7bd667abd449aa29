#include "lib/hash.glsl"
#include "lib/strip.glsl"

// A piece is thrown, slowed by the air in step with its speed, and falls. That has a closed form, so it needs no state.
// Lengths are in short sides.

uniform sampler2D u_table; // Three texels for each piece, as www/lib/burst/pieces.ts writes them.
uniform vec4 u_time;
out vec4 v_frame; // xy: its own x axis. zw: its half-size in pixels.
out float v_shape;

const int CONFETTI = 0, SPARKS = 1, FIREWORKS = 2;
const float SPRITE = 0., PAPER = 1., DOT = 2., STREAK = 3., STAR = 4.;
const float CLOCK_WRAP_S = 1024., SHELLS = 4.;

vec2 flight(vec2 throwTo, float drag, float fall, float age) {
  float spent = 1. - exp(-drag * age);
  return throwTo * spent - vec2(0, fall * (age - spent / drag));
}

// From 0 at a shell's launch to 1 where it bursts.
vec2 climb(vec2 from, vec2 to, float share) {
  return mix(from, to, 1. - pow(1. - saturate(share), 2.));
}

void main() {
  ivec2 first = ivec2(gridCell(spriteIndex() * 3, 1536.));
  vec4 birth = texelFetch(u_table, first, 0); // xy: where, across the viewport. z: when. w: the burst's seconds.
  vec4 aim = texelFetch(u_table, first + ivec2(1, 0), 0); // x: direction. y: spread. z: reach. w: size.
  vec4 dress = texelFetch(u_table, first + ivec2(2, 0), 0); // x: colour. y: opacity. z: serial and look. w: sprite, or -1.
  int look = int(dress.z) & 3, serial = int(dress.z) >> 2;
  vec4 luck = random4(serial, 0), traits = random4(serial, 1);
  vec4 color = vec4(vec3(ivec3(dress.x) >> ivec3(16, 8, 0) & 255) / 255., dress.y);

  float age = mod(u_time.x - birth.z + 1., CLOCK_WRAP_S) - 1. - traits.x * .05, life = birth.w * mix(.62, .97, luck.x);
  vec2 origin = birth.xy * u_widget.zw, place, before, halfSize = vec2(aim.w);
  vec2 course = heading(aim.x + aim.y * (aim.y < 3. ? luck.y - luck.z : luck.y - .5) * (aim.y < 3. ? .7 : 1.));
  float angle = traits.y * TAU + age * (traits.z - .5) * 9., spent = age / life;

  if (look == CONFETTI) {
    place = origin + flight(course * aim.z * mix(.25, 1.1, pow(luck.w, .7)), 4.6, mix(.2, .36, traits.w), age);
    // Paper sways once the air has slowed it.
    place.x += sin(age * mix(3., 6., traits.z) + traits.y * TAU) * aim.w * 2.2 * smoothstep(.2, 1., age);
    float tumble = cos(age * mix(5., 13., traits.w) + luck.z * TAU), kind = fract(traits.y * 31.);
    v_shape = kind < .2 ? DOT : PAPER;
    halfSize *= mix(.75, 1.15, luck.z) * (kind < .2 ? vec2(.7) : kind > .85 ? vec2(1.7, .32) : vec2(1, .6));
    halfSize.y *= max(abs(tumble), .08);
    // Its two sides catch the light in turn.
    if (dress.w < 0.) color.rgb = mix(color.rgb * (.92 + .08 * tumble), vec3(1), .3 * pow(max(tumble, 0.), 12.));
    color.a *= 1. - smoothstep(.78, 1., spent);
  } else if (look == SPARKS) {
    vec2 throwTo = course * aim.z * mix(.15, 1., luck.w);
    place = origin + flight(throwTo, 5.5, .3, age);
    before = origin + flight(throwTo, 5.5, .3, max(age - .06, 0.));
    v_shape = STREAK;
    halfSize *= mix(.6, 1.3, traits.w) * (1. - spent * spent);
  } else if (look == FIREWORKS) {
    float shell = mod(float(serial), SHELLS), riseS = birth.w * .17;
    vec4 own = random4(int(birth.z * 64.), int(shell) + 2);
    vec2 height = heading(aim.x + aim.y * (fract(shell * .5 + floor(shell * .5) * .25 + .125) - .5)) * aim.z * mix(.65, 1., own.x);
    float radius = aim.z * mix(.42, .56, own.y);
    // A shell bursts where all of it can be seen.
    vec2 top = min(max(origin + height, radius * .8), u_widget.zw - radius * .8);
    age += traits.x * .05 - shell * birth.w * .085 - riseS;
    life = birth.w * mix(.36, .56, luck.x);
    spent = age / life;
    v_shape = STREAK;
    if (age < 0.) {
      // A few of its stars are the tail that it climbs on.
      float share = 1. + age / riseS - traits.y * .2;
      place = climb(origin, top, share) + (luck.yz - .5) * traits.y * aim.w * 4.;
      before = place - (climb(origin, top, share) - climb(origin, top, share - .05));
      color.a *= step(traits.z, .12) * (1. - traits.y);
      spent = share * .2;
    } else {
      // They lie on a ball, so they crowd towards its outline.
      vec2 throwTo = heading(luck.y * TAU) * sqrt(1. - luck.z * luck.z) * radius * (luck.w < .25 ? .5 : mix(.93, 1., luck.w));
      place = top + flight(throwTo, 3.8, .085, age);
      before = top + flight(throwTo, 3.8, .085, max(age - .1 - age * .18, 0.));
      halfSize *= 1. - .5 * spent;
      color.a *= (1. - smoothstep(.6, 1., spent)) * mix(1., .6 + .4 * sin(age * 17. + traits.y * 99.), smoothstep(.35, .6, spent));
    }
  } else {
    place = origin + flight(course * aim.z * mix(.3, 1., sqrt(luck.w)), 5., .06, age);
    v_shape = STAR;
    angle = traits.y * TAU + age * (traits.z - .5) * 6.;
    halfSize *= mix(.35, 1.25, traits.w * traits.w) * smoothstep(0., .12, age + .03) * (1. - smoothstep(.55, 1., spent));
  }
  v_frame = vec4(1);
  v_texel = vec2(0);
  hideSprite();
  if (spent < 0. || spent >= 1. || color.a == 0.) return;

  float shortSide = min(u_target.x, u_target.y);
  if (dress.w >= 0.) {
    v_shape = SPRITE;
    vec2 lean = sin(age * mix(vec2(3, 2), vec2(6, 4), traits.zw) + luck.yz * TAU) * .7;
    float radius = aim.w * mix(.7, 1.2, traits.w) * smoothstep(-.06, .15, abs(age)) * (1. - smoothstep(.82, 1., spent));
    placeFromStrip(dress.w, place * shortSide, radius * shortSide, (traits.y - .5) + age * (traits.z - .5) * 6., lean, color);
    return;
  }
  vec2 axis = heading(angle), margin = vec2(1);
  if (v_shape == STREAK) {
    axis = normalize(place - before + 1e-6);
    halfSize.x += distance(place, before) * .5;
    place = (place + before) * .5;
    margin += halfSize.y * shortSide * 3.;
  }
  // Under a pixel, a piece gets fainter instead of smaller.
  halfSize *= shortSide;
  v_frame = vec4(axis, max(halfSize, .5));
  v_ink = vec4(color.rgb, 1) * color.a * halfSize.y / v_frame.w;
  placeSprite(place * shortSide, axis * (v_frame.z + margin.x), leftOf(axis) * (v_frame.w + margin.y));
}
