// Why a control would do nothing just now. Each note is shown at its control.

import { hasKeys, trackOf } from "./keys.js";
import { holdsProgress, infoOf, type Layer } from "./layer.js";
import { hasBox, isConfined } from "./layer-values.js";
import { paletteOf } from "./palette.js";
import { resolved } from "./resolved.js";
import { isSequence, type Scene, type Step, shownWords, soundFile } from "./scene.js";
import { hasModel, isModel, shownPicture, shownSlots, shownSource, showsModel } from "./shown.js";
import { lengthOf, snap } from "./timing.js";

export type Notes = Record<string, string | undefined>;

/** The first that holds for a name is its note. */
type Rule = [holds: unknown, names: string, note: string];

function notesOf(rules: Rule[]): Notes {
  const notes: Notes = Object.create(null);
  for (const [holds, names, note] of rules) for (const name of holds ? names.split(" ") : []) notes[name] ??= note;
  return notes;
}

function groundOf({ params }: Layer): string[] {
  return [params.background, params.top, params.bottom].flatMap((color) => (color ? `${color}` : []));
}

/** A layer whose own background leaves nothing transparent. */
export function solidLayer({ layers }: Scene): Layer | undefined {
  return layers.find((layer) => groundOf(layer).length > 0 && isOpaque(layer));
}

/** Always at full opacity across the whole frame, as is any background that it has. */
function isOpaque(layer: Layer): boolean {
  const isWhole = layer.opacity === 1 && !layer.keys.opacity && !isConfined(layer);
  return isWhole && groundOf(layer).every((color) => /^(ff)?$/.test(color.slice(7)));
}

export function layerNotes(scene: Scene, layer: Layer): Notes {
  const { effect, blend } = layer;
  // Nothing can be said of a value that changes.
  const params = Object.fromEntries(Object.entries(layer.params).filter(([name]) => !trackOf(layer, name).length));
  const morphs = isSequence(scene) && scene.layers[0] === layer;
  const isHeld = holdsProgress(layer);
  const loops = scene.trigger === "loop";
  const zero = (name: string, names: string): Rule => [params[name] === 0, names, `Does nothing while ${name} is 0.`];
  const { words, picture } = shownSource(scene);
  const hasBeneath = scene.layers[0] !== layer || words || (picture && !hasModel(scene));
  const fillsWords = words && layer.clip === "source" && !layer.clipInvert;
  const isOverPicture = hasBeneath && blend === "normal" && !fillsWords;
  const isClear = groundOf(layer).length > 0 && groundOf(layer).every((color) => color.slice(7) === "00");
  const isDither = params.pattern === "ordered" || params.pattern === "noise";
  const colors = [...paletteOf(layer).keys()];
  const run: Rule[] = [
    [morphs && layer.keys.duration, "duration", "Keys do not change how long steps take. Reset it to set that."],
    [!morphs && (isHeld || layer.keys.progress), "duration run", "Does nothing while progress is set."],
    [loops, "run", "Does nothing while the trigger is loop."],
    [
      loops && !morphs && scene.loops && hasKeys(layer) && (isSequence(scene) || scene.length !== null),
      "duration",
      "With keys, the length in the timeline sets the pace.",
    ],
    [loops && !morphs && scene.loops && params.period, "duration", "Does nothing while period is set."],
    [scene.trigger === "scroll", "duration", "Scrolling sets the pace. This times only the preview and exports."],
    [
      scene.trigger === "scroll" || scene.trigger === "visible",
      "run",
      "Shows on a page, but not in the preview, which loops.",
    ],
    [scene.layers.length > 1, "bleed", "Does nothing with more than one layer."],
  ];
  const ofEffect: Record<string, Rule[]> = {
    explode: [...run, [morphs || shownPicture(scene, "to"), "fade", "Does nothing in a morph."], zero("glow", "ember")],
    swarm: [
      ...run,
      [hasBeneath || hasModel(scene), "form", "Does nothing while it has a source."],
      [!hasBeneath, "tint order relief", "Does nothing with no picture."],
      [
        loops && !morphs && !shownPicture(scene, "to"),
        "duration",
        "Does nothing with no trigger and no second picture.",
      ],
      [!isClear, "bleed", "Does nothing with a background."],
      zero("pointer", "radius spring"),
    ],
    haze: [zero("amplitude", "frequency rate blur split")],
    bokeh: [zero("drift", "direction"), [!isOverPicture, "gather", "Does nothing with no picture beneath."]],
    aurora: [[isOverPicture, "stars", "Does nothing over a picture."]],
    rays: [[!isOverPicture, "through", "Does nothing with no picture beneath."]],
    fluid: [
      [!isOverPicture, "smear clarity", "Does nothing with no picture beneath."],
      zero("ink", "gloss clarity colors"),
    ],
    glass: [[isOverPicture, "colors", "Does nothing over a picture."]],
    bloom: [
      [!isOverPicture, "glow threshold size streaks shape vignette", "Does nothing with no picture beneath."],
      zero("streaks", "shape"),
      // With any other number of colours, each of them is shared among the glow, the streaks and the leak.
      ...(colors.length === 3 ? [zero("streaks", `${colors[1]}`), zero("leak", `${colors[2]}`)] : []),
    ],
    dots: [
      [isDither || params.pattern === "ascii", "shape direction", "Does nothing in this pattern."],
      [isDither || params.pattern === "cmyk", "fill", "Does nothing in this pattern."],
      [isDither, "grid", "Does nothing in this pattern."],
      [!isOverPicture, "shimmer", "Does nothing with no picture beneath."],
      [isOverPicture && params.shimmer === 0, "drift", "Does nothing over a picture while shimmer is 0."],
    ],
    emitter: [
      [scene.trigger !== "click", "count kick", "Does nothing unless the trigger is click."],
      [scene.trigger === "click", "rate burst", "Does nothing while the trigger is click."],
      [
        params.from === "pointer",
        "from",
        "Move the pointer over the preview. An export has no pointer, so it would be empty.",
      ],
      [params.from === "pointer", "pointer", "Does nothing while they are born at the pointer."],
      [
        params.from === "source" && !isOverPicture,
        "from",
        "With no picture beneath, they are born all over the frame.",
      ],
      [params.paint === "source" && !isOverPicture, "paint", "With no picture beneath, they have the colours."],
      [params.paint === "source" && isOverPicture, "colors", "Does nothing while paint is source."],
      [params.swirl === 0 && params.pull === 0, "pullX pullY", "Does nothing while swirl and pull are 0."],
      [!isClear, "bleed", "Does nothing with a background."],
      zero("turbulence", "eddies"),
    ],
    beam: [zero("glow", "reach inside")],
    bounce: [
      zero("launch", "direction spread"),
      [
        params.walls === "none" && params.collisions === "off",
        "restitution",
        "Nothing bounces with no walls or collisions.",
      ],
    ],
  };
  const light: Rule[] = [
    [!hasBeneath, "dim wash", "Does nothing with no picture beneath."],
    [fillsWords, "dim wash", "Does nothing while it fills the words."],
    [!isOverPicture, "dim wash", "Does nothing unless blend is normal."],
    // The background of dots shows between its marks.
    [
      isOverPicture && params.dim === 0 && effect !== "dots",
      "background top bottom",
      "Hidden by the picture while dim is 0.",
    ],
    [isClear, "dim", "Does nothing while the background is clear."],
    [params.dim === 1, "wash", "Does nothing while dim is 1."],
  ];
  return notesOf([
    [!scene.loops, "period", "Does nothing while the timeline does not loop."],
    [
      resolved(scene).layers[scene.layers.indexOf(layer)]?.followsLength &&
        (isSequence(scene) || scene.length !== null),
      "period",
      "The length in the timeline takes its place.",
    ],
    [layer.opacity === 0 && !layer.keys.opacity, "blend", "This layer is unseen while opacity is 0."],
    [hasBox(layer), "bleed", "Does nothing in a box."],
    [isHeld, "progress", "Held here, whatever the time or the trigger. Reset it to let it run."],
    ...(ofEffect[effect] ?? []),
    ...(effect === "shader" || infoOf(layer).needsPicture ? [] : light),
  ]);
}

export function sceneNotes(scene: Scene): Notes {
  const { trigger, layers } = scene;
  const isCloud = layers[0].params.motion === "cloud" && !shownPicture(scene, "to") && !isSequence(scene);
  const fitted = shownSlots(scene).filter((slot) => typeof slot !== "number" || !isModel(scene.steps[slot] as Step));
  const areHeld = layers.every(holdsProgress);
  return notesOf([
    [
      trigger !== "loop" && isSequence(scene) && !scene.loops,
      "trigger",
      "Does nothing while the steps play only once.",
    ],
    [
      trigger !== "loop" && isSequence(scene),
      "trigger",
      "The preview follows the timeline. The code and the download follow this.",
    ],
    [trigger !== "loop" && areHeld, "trigger", "Does nothing while progress is set."],
    [
      trigger === "scroll" || trigger === "visible",
      "trigger",
      "The preview loops. The code and the download follow scrolling.",
    ],
    [!fitted.length, "fit", "Does nothing with no picture."],
    [isCloud, "fit", "Does nothing while motion is cloud."],
  ]);
}

export function sourceNotes(scene: Scene, step: Step): Notes {
  const covers = (layer: Layer): boolean =>
    layer.params.dim === 1 && !layer.keys.dim && layer.blend === "normal" && isOpaque(layer);
  const soundS = snap(soundFile(scene)?.seconds ?? 0);
  const lengthS = snap(lengthOf(scene));
  const cover = scene.layers.find((layer) => layer.effect !== "shader" && covers(layer));
  return notesOf([
    [shownWords(step) && step.picture.kind !== "sample", "picture", "Your words show in place of the picture."],
    [hasModel(scene) && !showsModel(scene), "picture", "Only explode and swarm show a model."],
    [cover && shownPicture(scene, 0), "picture", `${cover?.effect} covers the picture while its dim is 1.`],
    [scene.to && isSequence(scene), "to", "With several steps, the second picture is not used."],
    [scene.to && hasModel(scene), "to", "A model does not morph into the second picture."],
    [scene.to && !shownPicture(scene, "to"), "to", "Only explode, swarm and shaders use the second picture."],
    [scene.mask && !shownPicture(scene, "mask"), "mask", "Only haze and shaders use the mask. A clip suits any layer."],
    [
      soundS > lengthS,
      "length",
      `The sound lasts ${soundS} s, and is cut at ${lengthS} s. The timeline sets the length.`,
    ],
    [
      scene.sound && !scene.layers.some((layer) => infoOf(layer).params.energy && !layer.keys.energy),
      "sound",
      "The sound goes into a video. To see it, add an orb or a beam, whose energy it drives.",
    ],
  ]);
}
