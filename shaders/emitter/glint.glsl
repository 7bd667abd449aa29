#include "lib/pass.glsl"

// A star of four points with a halo, within a radius of 1. `pixel` is the size of one there.
vec4 glint(vec4 ink, vec2 at, float pixel) {
  vec2 away = abs(at);
  float along = max(away.x, away.y), gap = length(at), left = saturate(1. - along);
  float width = .34 * left * left * left * left + .035 * left;
  float arms = saturate((width - min(away.x, away.y)) / pixel + .5) * saturate(2. * width / pixel);
  float halo = saturate(1. - gap), core = saturate((.16 - gap) / pixel + .75);
  ink.rgb = mix(ink.rgb, ink.aaa, .65 * exp(-gap * gap * 60.) * saturate(.25 / pixel - .6));
  return ink * saturate(max(arms, core) + .5 * halo * halo * halo);
}
