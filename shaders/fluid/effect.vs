#include "lib/quad.glsl"
#include "lib/lives.glsl"
#include "lib/mean.glsl"
#include "fluid/loop.glsl"

// The jets are the same for every pixel, so they are placed here.

out vec4 jet1, jet2, jet3;
out float clear; // How much of the ink has turned to clear liquid.

vec4 jetOf(int index) {
  float third = float(index) / 3.;
  vec4 noise = simplex(vec3(flow.y + third * 31., third * 17. + .4, flow.x + .6), 0);
  Life life = lifeOf(beat, beat_lap, third);
  vec4 luck = random4(index, life.number);
  float strength = sqrt(stir), pulse = .5 - .5 * cos(life.age * TAU);
  if (pattern_marble) return vec4(0);
  if (pattern_plumes) return vec4(placeOf(vec2(.24 + third * .78 + noise.w * .06, .1)), vec2(noise.x * .05, .8 + .3 * pulse) * strength);
  if (pattern_drops) return vec4(placeOf(vec2(.2 + .7 * third + .14 * luck.x, .3 + .4 * luck.y)), heading(luck.z * TAU) * fading(.04, .16, life.age) * 1.7 * strength);
  // Each goes round the middle, and pushes across it.
  vec2 way = heading(flow.z * 3. + third * TAU + noise.w * 1.2);
  return vec4(way * u_widget.zw * (.33 + .03 * noise.x), turned(-way, .55 + noise.y * .3) * (.35 + .75 * pulse) * strength);
}

// Words and logos leave room for ink, and so does a photo that is dimmed. With no ink there is nothing to turn clear.
float clearShare() {
  float photo = smoothstep(.5, .6, meanOf(inputImage).a) * (1. - dim * background.a);
  return clarity * photo * min(ink * 4., 1.);
}

void main() {
  jet1 = jetOf(0);
  jet2 = jetOf(1);
  jet3 = jetOf(2);
  clear = PLAIN || clarity == 0. ? 0. : clearShare();
  // The first ink is costly, and seldom needed.
  if (PASSINDEX == 4 && !isStart() && returned() == 0.) hideQuad();
}
