#include "lib/quad.glsl"
#include "lib/inks.glsl"
#include "lib/lives.glsl"

out vec4 star, shape;

// The first quads are these. The header's COUNT has the same number.
const int METEORS = 8;

// From `tail` to `head`, with light that reaches so many of its radii.
void drawStreak(vec2 tail, vec2 head, float radius, float reach, vec3 light, float spikes) {
  // Under a pixel, a star gets fainter instead of smaller.
  float drawn = max(radius, pixel() * .65), streak = distance(tail, head) * .5;
  vec2 way = streak > drawn * .1 ? (head - tail) * .5 / streak : vec2(1, 0);
  vec2 halfSize = vec2(streak + drawn * reach, drawn * reach);
  star = vec4(light * pow(radius / drawn, streak > drawn ? 1. : 2.), spikes);
  shape = vec4((isf_FragNormCoord * 2. - 1.) * halfSize / drawn, streak / drawn, reach);
  placeQuad((tail + head) * .5, way * halfSize.x, leftOf(way) * halfSize.y);
}

void drawMeteor(int index) {
  float lanes = ceil(meteors * 2.);
  Life life = lifeOf(fall, fall_lap, float(index) / max(lanes, 1.) + .9);
  vec4 luck = random4(index, life.number + 9000);
  float burnt = life.age * life.span * lanes / meteors / mix(1.2, 1.9, luck.z) / min(life.span * lanes / meteors / 1.9, 1.);
  hideQuad();
  if (float(index) >= lanes || burnt >= 1.) return;
  vec2 way = -heading(radians(direction + 10. + 6. * luck.w)), start = placeOf(vec2(.2 + fract(float(index) * .382 + luck.x * (.2 + 1. / lanes)) * .9, .6 + luck.y * .5));
  float flown = mix(.5, 1., luck.w) * burnt;
  vec3 light = mix(vec3(1), inkAt(luck.z).rgb, .25 + .75 * tint) * sin(burnt * TAU * .5) * 3.;
  drawStreak(start + way * max(flown - .38, 0.), start + way * flown, .0013 + .0008 * luck.z, 7., light, 0.);
}

void drawStar(int index) {
  vec4 kind = random4(index, 0), more = random4(index, 1);
  Life near = lifeOf(flight, flight_lap, kind.x), slid = lifeOf(slide, slide_lap, more.x);
  vec4 luck = random4(index, (near.number * 192 + slid.number) + 2);
  // Each lives long enough to drift a little, and then lights up elsewhere.
  float alive = smoothstep(0., .08, min(slid.age, 1. - slid.age)), isFlying = smoothstep(0., .03, warp);
  float magnitude = pow(kind.y, mix(3., 36., saturate(log(float(count) / 60.) / 4.))), nearness = .15 + .85 * kind.y * kind.z;
  vec2 way = heading(radians(direction)), place = placeOf(luck.xy) * 1.1;
  if (more.y < band * .7 && magnitude < .2) place = turned(vec2((luck.x - .5) * length(u_widget.zw), (luck.y + luck.z - 1.) * .3), radians(direction));
  vec2 aim = placeOf(POINTER.xy) * POINTER.z * pointer;
  place += way * (slid.age - .5) * slid.span * nearness * nearness * .5 - aim * nearness * .07;

  // The depth runs from 1 to nearly 0. A short loop covers less of it, so that the pace is kept.
  float depth = 1. - mix(kind.x, near.age, min(near.span, 1.)) * .94, zoom = mix(1., .42 / depth, isFlying);
  alive *= mix(1., smoothstep(0., .3, near.age) * fading(.9, 1., near.age), isFlying);
  vec2 centre = aim * .3 * isFlying, tail = centre + place * mix(1., .42 / (depth + warp * warp * .3), isFlying);

  Life blink = lifeOf(shimmer, shimmer_lap, more.z);
  float twinkling = 1. - twinkle * (.5 + .5 * sin(blink.age * TAU * floor(1. + 2. * more.w))) * .9;
  float radius = size * (.00065 + .0017 * magnitude) * sqrt(zoom) * mix(1., twinkling, .4), spikes = sparkle * smoothstep(.5 - .6 * sparkle, 1.5 - 1.2 * sparkle, magnitude);
  vec3 light = mix(vec3(1), inkAt(luck.w).rgb, tint) * (.3 + 1.2 * pow(kind.y, 3.) + 4. * magnitude) * (1. + warp * 1.5);
  // A colour that is overexposed would turn white.
  light = mix(light, light / max(peak(light) / 1.6, 1.), tint * tint);
  drawStreak(tail, centre + place * zoom, radius, 2.4 + 7. * magnitude + 9. * spikes, light * alive * twinkling, spikes * .8);
}

void main() {
  star = shape = vec4(0);
  if (PASSINDEX < 2) return;
  if (quadIndex() < METEORS) drawMeteor(quadIndex());
  else drawStar(quadIndex());
}
