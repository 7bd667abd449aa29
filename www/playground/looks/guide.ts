// What each effect is for, in the words that people look for it by, and which controls matter most in it.

import type { EffectName } from "motefx";

export const PURPOSES = ["On a picture", "Particles", "Backgrounds", "Your own"] as const;

interface Entry {
  purpose: (typeof PURPOSES)[number];
  about: string;
  /** Others that find it. */
  words: string;
  main: string;
}

/** In the order in which they are offered. */
export const GUIDE: Record<EffectName | "shader", Entry> = {
  explode: {
    purpose: "On a picture",
    about: "Turns a picture to particles, or into the next one.",
    words: "dissolve disintegrate burst morph transition slideshow reveal photo text words title logo",
    main: "duration direction size wind swirl glow",
  },
  haze: {
    purpose: "On a picture",
    about: "Ripples it with heat, water or wind.",
    words: "distort wave shimmer photo",
    main: "pattern amplitude frequency rate",
  },
  bloom: {
    purpose: "On a picture",
    about: "Makes its lights glow, with flares and leaks.",
    words: "sparkle lens vintage soft photo logo",
    main: "glow threshold size streaks leak",
  },
  swarm: {
    purpose: "Particles",
    about: "A logo or a headline as a living cloud.",
    words: "text words title morph dots model 3d spoiler",
    main: "count size looseness drift tint color1",
  },
  bounce: {
    purpose: "Particles",
    about: "Things that fall and fly: confetti, sparks and balls.",
    words: "physics party celebrate weather",
    main: "shape rate size gravity color1 color2",
  },
  bokeh: {
    purpose: "Particles",
    about: "Lights out of focus, snow and dust.",
    words: "sparkle twinkle glitter blur overlay weather winter background",
    main: "count size drift brightness color1 color2",
  },
  orb: {
    purpose: "Particles",
    about: "A ball of light that answers to sound.",
    words: "voice audio music ai sphere loader",
    main: "layout energy rate color1 color2 color3",
  },
  gradient: {
    purpose: "Backgrounds",
    about: "Colours that flow into each other.",
    words: "mesh hero grain soft",
    main: "pattern drift color1 color2 color3 color4",
  },
  glass: {
    purpose: "Backgrounds",
    about: "Fluted, frosted or wet glass, over colours or a picture.",
    words: "blur refraction reeded drops photo",
    main: "pattern size bend frost drift",
  },
  aurora: {
    purpose: "Backgrounds",
    about: "Curtains and ribbons of light.",
    words: "northern sky hero wave",
    main: "pattern brightness drift color1 color2 color3",
  },
  rays: {
    purpose: "Backgrounds",
    about: "Shafts of light through mist.",
    words: "god sun beam hero logo text",
    main: "density reach brightness mist color1 color2",
  },
  stars: {
    purpose: "Backgrounds",
    about: "A night sky, or a flight through space.",
    words: "sparkle twinkle glitter galaxy meteor hyperspace hero",
    main: "count size nebula warp meteors",
  },
  links: {
    purpose: "Backgrounds",
    about: "Points that join up into a network.",
    words: "plexus lines mesh tech particles hero",
    main: "count reach facets drift color1 color2",
  },
  fluid: {
    purpose: "Backgrounds",
    about: "Ink that the pointer stirs.",
    words: "liquid smoke paint cursor water",
    main: "pattern swirl ink color1 color2 color3",
  },
  fire: {
    purpose: "Backgrounds",
    about: "Flames, from an edge or from a logo.",
    words: "burn smoke sparks text",
    main: "from size brightness sparks smoke",
  },
  shader: { purpose: "Your own", about: "Write or paste a shader.", words: "code glsl isf shadertoy editor", main: "" },
};
