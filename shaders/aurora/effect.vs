#include "lib/quad.glsl"
#include "lib/inks.glsl"
#include "lib/noise.glsl"

out vec4 strip;

// The header's COUNT has these numbers too.
const int RAYS = 560, THREADS = 40, SEGMENTS = 80;

vec4 flowing(float along, int sheet, float times, int channel) {
  return simplex(vec3(along, vec2(flow.y, flow.x) * times + vec2(float(sheet) * 7.3 + .4, 2.7)), channel);
}

// Half of the length that crosses the frame in any direction.
float reach() {
  return dot(abs(heading(radians(direction))), u_widget.zw) * .5 + .3;
}

vec2 onPage(vec2 p) {
  return turned(p, radians(direction)) + vec2(0, (.5 - y) * u_widget.w);
}

// How near the pointer is, and the way to it.
vec3 pull(vec2 place) {
  vec2 towards = placeOf(POINTER.xy) - place;
  return vec3(towards, 1) * bump(towards, .35) * POINTER.z * pointer;
}

void drawRay(int sheet, int ray) {
  float share = (float(ray) + .5) / float(RAYS), spacing = 2. * reach() / float(RAYS);
  // A long strip gets longer shapes, and not more of them.
  float stretch = max(reach() / 1.3, 1.), s = (share * 2. - 1.) * reach() / stretch;
  float nearness = 1. / (1. + .32 * float(sheet));
  vec4 wide = flowing(s * .7, sheet, 1., 0), fine = flowing(s * 2.2, sheet, 2., 1);
  // Moving sideways with the slope curls the hem back on itself, as a trochoid does.
  float slant = sheet % 2 == 0 ? .16 : -.1;
  vec2 foot = vec2(s * stretch + folds * (wide.x * .17 + fine.x * .045), s * slant + folds * (wide.w * .3 + fine.w * .085));
  foot.y = foot.y * nearness + .1 - (1. - nearness) * .75 * min(size, 1.);
  float rays = flowing(s * 11., sheet, 3., 2).w * .6 + flowing(s * 37., sheet, 4., 3).w * .5;
  float patches = smoothstep(-.7, .7, flowing(s * .9, sheet, 2., 4).w);
  float tall = size * nearness * (.5 + .25 * patches) * (1. + .3 * streaks * rays);
  // Rays follow the field lines, which meet overhead.
  vec2 up = normalize(vec2(.5, 3.2) - foot / vec2(stretch, 1));
  foot = onPage(foot);
  up = turned(up, radians(direction));
  vec3 near = pull(foot + up * tall * .3);
  float width = max(spacing * 3., pixel() * 1.5), ends = smoothstep(0., .14, min(share, 1. - share));
  float strength = (.2 + patches * patches * 1.3) * exp(streaks * rays * 1.3) * nearness * ends * (1. + near.z);
  strip = vec4(strength * brightness * 2.4 * spacing / width, .035 + .25 * (1. - streaks) * (1. - streaks), fine.w * .1 + .1 * float(sheet % 2), 0);
  placeQuad(foot + near.xy * .3 + up * tall * .5, up * tall * .5, leftOf(up) * width);
}

void drawThread(int sheet, int thread, int segment) {
  float s = ((float(segment) + isf_FragNormCoord.x) / float(SEGMENTS) * 2. - 1.) * reach();
  float v = (float(thread) + .5) / float(THREADS) * 2. - 1., along = s / max(reach() / 1.3, 1.);
  vec4 own = flowing(along * .36, sheet, 1., 0);
  float twist = along * (.5 + 1.5 * folds) + float(sheet) * 1.9 + own.w * 3. * folds;
  float spine = (sin(along * 1.9 + float(sheet) * .7) * .14 + own.w * .17) * (.3 + folds), breadth = size * .17;
  // Across the ribbon is an arc, seen from a side that turns along it.
  float across = sin(twist + v * 1.25), gap = abs(cos(twist + v * 1.25)) * 1.25 * breadth * 2. / float(THREADS);
  float width = max(mix(gap, 0., sqrt(streaks) * .85), max(.0013, pixel() * 1.2));
  vec2 place = onPage(vec2(s, spine + across * breadth + (isf_FragNormCoord.y * 2. - 1.) * width));
  vec3 near = pull(place), ink = inkAt(.5 + v * .32 + along * .3 + own.w * .25).rgb;
  // It shines where it turns to the light.
  float sheen = .45 + 1.7 * pow(saturate(.5 + .5 * sin(twist * 2. + v * 2.5 + along * 2.)), 3.);
  float selvedge = thread == 0 || thread == THREADS - 1 ? 1.8 : 1.;
  strip = vec4(ink * brightness * selvedge * (1. + near.z) * breadth * .5 * sheen / float(THREADS) / width * sqrt(3. / float(count)), 0);
  placeVertex(place + near.xy * .35);
}

void main() {
  int index = quadIndex();
  strip = vec4(0);
  if (PASSINDEX > 0) return;
  if (pattern_silk) drawThread(index / (THREADS * SEGMENTS), index / SEGMENTS % THREADS, index % SEGMENTS);
  else drawRay(index / RAYS, index % RAYS);
}
