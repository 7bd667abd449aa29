#include "explode/particle.glsl"
#include "lib/second.glsl"

uniform sampler2D u_table; // For each of 64 x 64 flights, the patch it starts at and the one it ends at.

void main() {
  int index = spriteIndex();
  ivec2 perPatch = ivec2(u_grid.xy) / 64;
  // Neighbours in the draw belong to different flights, so where two streams cross both show.
  int flight = index & 4095, member = index >> 12;
  ivec4 patches = ivec4(texelFetch(u_table, ivec2(flight % 1536, flight / 1536), 0));
  ivec2 inPatch = ivec2(member % perPatch.x, member / perPatch.x);
  ivec2 first = patches.xy * perPatch + inPatch, last = patches.zw * perPatch + inPatch;
  vec2 start = homeOf(first), end = homeOf(last);

  vec4 traits = traitsOf(first), luck = random4(index, 1);
  float landingGrain = traitsOf(last).x, leaves = leavesAt(start, traits.x);
  float flown = saturate((u_grid.z - leaves) / (landsAt(end, landingGrain) - leaves));
  float level = cellLevel();
  vec4 from = picture(start, level) * onPicture(start), to = second(end, level);
  // What has not changed stays, and so does a plain ground, which is taken to be the colour of a corner.
  if (isSame(from, to) && (first == last || isSame(from, picture(vec2(0), level)))) flown = 0.;
  if (flown == 1.) traits.x = landingGrain;
  float eased = smoothstep(0., 1., flown), aloft = 4. * eased * (1. - eased);
  vec2 at = mix(start, end, eased + (luck.y - .5) * .25 * aloft);
  hideSprite();
  if (aloft == 0. && stirAt(at, traits.x) <= 0.) return;

  v_color = mix(from, to, smoothstep(.3, .7, flown));
  if (v_color.a == 0.) return;
  // Scatter hides the patches' square edges.
  at += heading(luck.x * TAU) * (luck.z * .016 + luck.z * luck.y * spread * .3) * aloft / u_widget.zw;
  for (int leg = 0; leg < 2; leg++) at += field(at).xy * swirl * .06 * aloft / u_widget.zw;
  placeParticle(start, at, aloft * .4, 1., 0., traits, luck);
}
