#include "emitter/births.glsl"

// A particle is thrown, pulled, and slowed by the air in step with its speed. That has a closed form, so it needs no state.
// Swirl, eddies and the pointer then move it from there.

uniform vec4 u_eddies; // The phases of four waves.
uniform vec4 u_touch;

const float CLIMB = .3;

struct Particle {
  Birth birth;
  vec4 luck, traits;
  vec2 pad; // Where its rocket left from, if it had one.
  vec2 home, velocity;
  float age, life; // Its age is below 0 while its rocket climbs.
};

bool hasRockets() {
  return !PLAIN && climb > 0.;
}

// A narrow fan is densest in its middle, and a whole circle is even.
float inFan(float angle, vec2 luck) {
  float narrow = saturate((360. - angle) / 110.);
  return radians(angle) * (luck.x - .5 + (luck.y - .5) * narrow) / (1. + narrow);
}

void openShell(inout Particle it, float speed) {
  vec4 own = random4(it.birth.group, 3);
  float turn = fract(float(it.birth.group & 1023) * .618034) - .5, ball = it.birth.pose.w * mix(.75, 1., own.y);
  it.home += heading(it.birth.pose.z + radians(spread) * turn * .75) * climb * mix(.65, 1., own.x);
  if (it.birth.isShot) {
    // It opens where all of it can be seen.
    vec2 room = vec2(.8 * ball / max(drag, 1.)), low = -u_box.xy / u_batch.x;
    it.home = min(max(it.home, low + room), low + u_widget.xy / u_batch.x - room);
  }
  // They lie on a ball, so they crowd towards its outline. A quarter make a smaller one inside.
  it.velocity = heading(it.luck.y * TAU) * sqrt(1. - it.luck.z * it.luck.z) * ball * (it.traits.x < .25 ? .5 : speed);
  it.age -= CLIMB * lifetime;
}

Particle particleAt(int index) {
  Particle it;
  it.birth = birthOf(index);
  it.luck = random4(it.birth.serial, 0);
  it.traits = random4(it.birth.serial, 1);
  it.age = it.birth.age;
  it.life = lifetime * (1. - lifeVariety * it.luck.x);
  vec4 site = siteOf(it.birth, hasRockets() ? it.birth.group : it.birth.serial);
  it.pad = site.xy;
  it.home = site.xy + heading(it.traits.z * 97. * TAU) * scatter * sqrt(fract(it.luck.x * 61.));
  float speed = 1. - launchVariety * (1. - pow(it.luck.w, .7));
  vec2 aim = heading(it.birth.pose.z);
  float fan = spread;
  if (from_outline || from_ring) {
    aim = normalize(mix(aim, site.zw, outward) + 1e-6);
    fan = mix(fan, min(fan, 150.), outward);
  }
  vec2 turn = heading(inFan(fan, fract(evenPoint(it.birth.serial + int(u_seed.x)).yx + it.luck.yz * .2)));
  it.velocity = (aim * turn.x + leftOf(aim) * turn.y) * it.birth.pose.w * speed;
  if (hasRockets()) openShell(it, speed);
  return it;
}

vec2 thrown(Particle it, float age) {
  // With little drag the closed form loses its digits, and the start of its series does not.
  float slowing = drag * age;
  float fallen = slowing < .1 ? .5 - slowing / 6. + slowing * slowing / 24. : (slowing - 1. + exp(-slowing)) / (slowing * slowing);
  return it.home + it.velocity * age * (1. - slowing * fallen) + vec2(wind, -gravity) * age * age * fallen;
}

// Each wave is a shear, so together they are a flow with no sinks: the curl of a noise of waves. Each bends the next.
vec2 stirred(vec2 place, float age) {
  float carried = turbulence * 1.6 * age / (1. + .35 * age);
  vec2 at = place * (TAU / eddies);
  at += vec2(.99, -.14) * carried * sin(dot(at, vec2(.08, .56)) - u_eddies.x);
  at += vec2(.45, .89) * carried * .6 * sin(dot(at, vec2(-.8, .4)) - u_eddies.y);
  at += vec2(.77, -.64) * carried * .36 * sin(dot(at, vec2(.93, 1.12)) - u_eddies.z);
  at += vec2(.94, .34) * carried * .2 * sin(dot(at, vec2(-.8, 2.2)) - u_eddies.w);
  return at * (eddies / TAU);
}

// In pixels of the target.
vec2 placeAt(Particle it, float age) {
  vec2 place = thrown(it, max(age, 0.));
  if (hasRockets() && age < 0.) {
    float left = min(-age / (CLIMB * lifetime), 1.);
    place = mix(it.home, it.pad, left * left);
  }
  age = max(age, 0.);
  if (!PLAIN) {
    // As round a drain, the nearer it is drawn the faster it goes.
    vec2 centre = vec2(pullX, 1. - pullY) * boxSize(), away = (place - centre) * exp(-pull * age * age / (1. + age));
    vec2 turn = heading(swirl * age * (1. + .25 * pull * age) * mix(.8, 1.2, it.traits.y));
    place = centre + away * turn.x + leftOf(away) * turn.y;
  }
  if (turbulence > 0.) place = stirred(place, age);
  if (flutter > 0.) {
    float pace = mix(3., 6., it.traits.z) * (shape_confetti ? 1. : .45);
    place.x += sin(age * pace + it.traits.y * TAU) * flutter * min(size * 1.9, .07) * smoothstep(.2, 1., age);
  }
  vec2 px = u_box.xy + place * u_batch.x;
  if (u_touch.z > 0.) {
    vec2 away = (px - u_touch.xy * u_widget.xy) / u_batch.x;
    px += away * inversesqrt(dot(away, away) + .002) * exp(-dot(away, away) * 30.) * u_touch.z * .1 * u_batch.x * saturate(age * 2.);
  }
  return px * u_target.xy / u_widget.xy;
}
