#include "lib/palette.glsl"
#include "dots/grid.glsl"

// Which ink makes a colour, and how much of it. In an ink, alpha is that amount.

const vec3 CYAN = vec3(0, .8, 1), MAGENTA = vec3(1, .05, .75), YELLOW = vec3(1, .96, 0);

// The lumas of the darkest and the lightest colour.
vec2 paletteRange() {
  vec2 range = vec2(luma(PALETTE(0).rgb));
#define WIDEN(index) range = vec2(min(range.x, luma(PALETTE(index).rgb)), max(range.y, luma(PALETTE(index).rgb)))
  PALETTE_LATER(WIDEN)
  return range;
}

// A clear background does not tell what the page is like, but dark inks are meant for a pale one.
bool isPale() {
  return background.a < .5 ? paletteRange().y < .5 : luma(background.rgb) > .5;
}

// An ink and an amount that make `color` on the ground. A faint colour gets a weak ink, since specks of a strong one glare.
vec4 ownInk(vec3 color) {
  float ground = float(isPale()), amount = pow(peak(abs(color - ground)) + 1e-5, isAscii() ? .9 : .6);
  // Next to no colour has no hue, and the marks that `grid` leaves there are grey.
  vec3 neutral = vec3(.5 - ground) * .6;
  return vec4(ground + mix(neutral, (color - ground) / amount, saturate(amount * 20.)), amount);
}

// An ink that is close to the ground needs a larger mark for the same tone.
vec4 paletteInk(float level) {
  float amount = isPale() ? 1. - level : level, ground = mix(float(isPale()), luma(background.rgb), background.a);
  vec4 ink = ramp(amount);
  vec2 reach = abs(paletteRange() - ground);
  float weakness = (max(reach.x, reach.y) + 1e-3) / (abs(luma(ink.rgb) - ground) + 1e-3);
  return vec4(ink.rgb, min(amount * weakness, 1.) * ink.a);
}

// Black takes the deep shade. Each other ink also stops some of its neighbours' light, so they are found in rounds.
vec4 separated(vec3 color) {
  float shade = 1. - peak(color), black = shade * smoothstep(.2, 1., shade);
  vec3 wanted = color / max(1. - black, 1e-3), amounts = vec3(0);
  for (int turn = 0; turn < 4; turn++) {
    vec3 stopped = 1. - vec3(CYAN.r, MAGENTA.g, YELLOW.b);
    vec3 others = vec3(1, mix(1., CYAN.g, amounts.x) * mix(1., YELLOW.g, amounts.z), mix(1., MAGENTA.b, amounts.y));
    amounts = clamp((1. - wanted / others) / stopped, 0., 1.);
  }
  return vec4(amounts, black);
}
