#include "lib/quad.glsl"
#include "fire/fuel.glsl"

// How logs are laid. A stack is five of them between two heaps of coals, and a wide fire is several stacks.

out vec4 onLog; // xy: the place along it and across it. z: half its length. w: its radius.
out vec2 logWay;
out float logNumber, logDepth; // Coals have a depth of 0, and logs one from 1 at the front to 5.

const int PIECES = 7;

// From the back. xy: its middle, in half-widths of the stack and in radii. z: its slope. w: half its length.
vec4 poseOf(int nth) {
  if (nth == 0) return vec4(0, -.3, 0, 1.25);
  if (nth == 1) return vec4(.05, 1.5, -.24, .66);
  if (nth == 2) return vec4(.36, 2.7, -4, .44);
  if (nth == 3) return vec4(-.26, 2.9, 3.2, .54);
  if (nth == 4) return vec4(.46, .95, -1.3, .44);
  if (nth == 5) return vec4(-.4, .85, .7, .52);
  return vec4(0, -.9, 0, 1.25);
}

void drawLog(int index) {
  float stacks = clamp(round(bedWidth() / 1.1), 1., 6.), stack = float(index / PIECES);
  hideQuad();
  if (!hasLogs() || stack >= stacks) return;
  int nth = index % PIECES;
  vec4 pose = poseOf(nth);
  // Every other stack is mirrored.
  pose.xz *= 1. - 2. * mod(stack, 2.);
  logNumber = float(index);
  logDepth = float((6 - nth) % 6);
  float halfWidth = bedWidth() / stacks * .5, radius = logRadius() * (logDepth == 0. ? 1.3 : 1.1 - .3 * fract(logNumber * .618));
  vec2 middle = vec2((stack * 2. + 1. - stacks + pose.x) * halfWidth, floorLevel() + pose.y * logRadius());
  vec2 reach = vec2(pose.w * halfWidth + radius * .5, radius * 1.3);
  logWay = normalize(vec2(halfWidth, pose.z * logRadius()));
  onLog = vec4((isf_FragNormCoord * 2. - 1.) * reach, pose.w * halfWidth, radius);
  placeQuad(middle, logWay * reach.x, leftOf(logWay) * reach.y);
}
