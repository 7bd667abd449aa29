// What each effect is for, in the words that people look for it by, and which controls matter most in it.

import type { EffectName } from "motefx";

export const PURPOSES = ["On a picture", "Particles", "Backgrounds", "Your own"] as const;

interface Entry {
  purpose: (typeof PURPOSES)[number];
  about: string;
  /** Others that find it. */
  words: string;
  /** Words that find a preset, besides its name. */
  presets?: Record<string, string>;
  /** `color1` stands for the whole palette. */
  main: string;
}

/** In the order in which they are offered. */
export const GUIDE: Record<EffectName | "shader", Entry> = {
  explode: {
    purpose: "On a picture",
    about: "Turns a picture to particles, or into the next one.",
    words:
      "dissolve disintegrate burst morph transition slideshow reveal photo image text words title logo explosion scatter crumble vanish disappear snap pixels",
    presets: { ash: "burn", embers: "burn fire", shatter: "break shards broken glass" },
    main: "duration direction size wind swirl glow",
  },
  haze: {
    purpose: "On a picture",
    about: "Ripples it with heat, water or wind.",
    words: "distort distortion wave wavy shimmer wobble mirage photo image",
    presets: {
      desert: "heat hot",
      water: "ripple pool lake reflection",
      underwater: "ocean sea caustics",
      flag: "cloth wind",
    },
    main: "pattern amplitude frequency rate",
  },
  bloom: {
    purpose: "On a picture",
    about: "Makes its lights glow, with flares and leaks.",
    words: "sparkle shine shiny glare lens vintage retro soft photo image logo",
    presets: { cinema: "anamorphic movie", dream: "fog mist", glint: "sparkle" },
    main: "glow threshold size streaks leak",
  },
  dots: {
    purpose: "On a picture",
    about: "Redraws it as halftone, dither, characters or lamps.",
    words: "grid pattern raster retro photo image video hero background",
    presets: {
      halftone: "newspaper newsprint print",
      comic: "cmyk print",
      engraving: "lines banknote",
      dither: "bayer dithering pixel",
      handheld: "pixel game 8bit",
      stipple: "dithering noise",
      ascii: "characters letters",
      terminal: "ascii code console",
      led: "screen display sign",
    },
    main: "pattern size contrast wash color1",
  },
  swarm: {
    purpose: "Particles",
    about: "A logo or a headline as a living cloud.",
    words: "text words title morph dots points model 3d spoiler",
    presets: { shimmer: "sparkle glitter" },
    main: "count size looseness drift tint color1",
  },
  emitter: {
    purpose: "Particles",
    about: "Sparks, smoke, hearts and petals, from a point, an edge or the pointer.",
    words: "particles button hover cursor mouse trail embers fountain",
    presets: {
      sparks: "button hover welding",
      sparkles: "sparkle glitter twinkle shine",
      smoke: "fog plume chimney",
      steam: "vapour vapor coffee tea cup mist",
      petals: "falling sakura cherry blossom flowers spring wedding",
      hearts: "like love valentine rising",
      magic: "wand fairy dust cursor sparkle",
      confetti: "party celebration birthday",
      fireworks: "new year celebration rockets",
      stars: "reward rating",
      vortex: "portal swirl spiral whirlpool",
    },
    main: "from shape rate size gravity color1",
  },
  beam: {
    purpose: "Particles",
    about: "Light that runs round a card or a button.",
    words: "border outline edge frame glow neon pricing highlight",
    presets: {
      chase: "comets running",
      aura: "rainbow pulse breathing ai",
      arc: "electric lightning",
      spot: "spotlight hover cursor",
    },
    main: "pattern thickness glow rate color1",
  },
  bounce: {
    purpose: "Particles",
    about: "Things that fall and fly: confetti, sparks and balls.",
    words: "physics gravity party celebrate celebration birthday weather",
    presets: {
      ballpit: "balls",
      fountain: "water",
      sparks: "sparkle sparkler welding",
      confetti: "falling party celebration birthday",
      rain: "falling raindrops storm drizzle",
      fireworks: "new year celebration explosion",
      bubbles: "soap floating rising",
    },
    main: "shape rate size gravity color1",
  },
  bokeh: {
    purpose: "Particles",
    about: "Lights out of focus, snow and dust.",
    words: "sparkle twinkle glitter blur overlay floating weather winter background particles",
    presets: {
      golden: "gold sparkle glitter",
      snow: "falling snowflakes snowfall flakes blizzard winter christmas",
      fireflies: "firefly magic fairy",
      dust: "floating motes",
      festive: "christmas xmas holiday fairy",
    },
    main: "count size drift brightness color1",
  },
  orb: {
    purpose: "Particles",
    about: "A ball of light that answers to sound.",
    words: "voice audio music ai sphere globe glow loader spinner visualizer",
    main: "layout energy rate color1",
  },
  gradient: {
    purpose: "Backgrounds",
    about: "Colours that flow into each other.",
    words: "mesh hero grain noise soft color rainbow",
    presets: { ocean: "sea water", pearl: "iridescent holographic", dawn: "sunrise sunset" },
    main: "pattern drift swirl grain color1",
  },
  glass: {
    purpose: "Backgrounds",
    about: "Fluted, frosted or wet glass, over colours or a picture.",
    words: "blur refraction reeded drops photo image",
    presets: { frosted: "fog steam ice frozen", rain: "raindrops droplets window wet" },
    main: "pattern size bend frost drift color1",
  },
  aurora: {
    purpose: "Backgrounds",
    about: "Curtains and ribbons of light.",
    words: "northern borealis polar sky hero wave glow",
    main: "pattern brightness drift color1",
  },
  rays: {
    purpose: "Backgrounds",
    about: "Shafts of light through mist.",
    words: "god sun sunlight sunshine sunbeam beam volumetric fog haze hero logo text",
    presets: { deep: "underwater ocean sea", dawn: "sunrise sunset", morning: "fog mist" },
    main: "density reach brightness mist color1",
  },
  stars: {
    purpose: "Backgrounds",
    about: "A night sky, or a flight through space.",
    words: "sparkle twinkle glitter starfield galaxy cosmos universe meteor hyperspace hero",
    presets: { nebula: "clouds galaxy", shower: "shooting falling meteors comet", warp: "hyperspace speed" },
    main: "count size nebula warp meteors color1",
  },
  links: {
    purpose: "Backgrounds",
    about: "Points that join up into a network.",
    words: "plexus lines mesh web graph nodes connected dots tech particles hero",
    main: "count reach facets drift color1",
  },
  fluid: {
    purpose: "Backgrounds",
    about: "Ink that the pointer stirs.",
    words: "liquid smoke fog steam clouds paint cursor mouse water",
    presets: { watercolour: "watercolor" },
    main: "pattern swirl ink color1",
  },
  fire: {
    purpose: "Backgrounds",
    about: "Flames, from an edge or from a logo.",
    words: "burn blaze smoke sparks text",
    presets: { campfire: "bonfire", hearth: "fireplace logs wood" },
    main: "from size brightness sparks smoke color1",
  },
  shader: { purpose: "Your own", about: "Write or paste a shader.", words: "code glsl isf shadertoy editor", main: "" },
};
