import { type Changes, type EffectName, effects, type MoteFxElement, type Values } from "motefx";
import { buildControls } from "./controls.js";
import { byId, fillChoices, say } from "./dom.js";
import { setUpTransport } from "./transport.js";
import { onFile } from "./upload.js";

const SAMPLE = new URL("../art/balloons.svg", import.meta.url).href;
const player = byId<MoteFxElement>("preview");

let picture: File | null = null;
let explicit: Values = {};
let showValues: (values: Values, explicit: Values) => void;

function refresh(): void {
  showValues(player.params, explicit);
}

function chooseEffect(effect: EffectName): void {
  const { needsPicture, presets } = effects[effect];
  Object.assign(player, {
    effect,
    preset: null,
    src: needsPicture ? SAMPLE : null,
    source: needsPicture ? picture : null,
  });
  explicit = {};
  fillChoices(byId("presets"), ["default", ...Object.keys(presets)], "default", choosePreset);
  showValues = buildControls(byId("params"), effect, (name, value) => {
    player.set({ [name]: value } as Changes);
    if (value === null) delete explicit[name];
    else explicit[name] = value;
    refresh();
  });
  refresh();
}

function choosePreset(preset: string): void {
  player.set(Object.fromEntries(Object.keys(explicit).map((name) => [name, null])));
  explicit = {};
  Object.assign(player, { preset: preset === "default" ? null : preset, currentTime: 0 });
  refresh();
}

function listEffects(chosen: EffectName): void {
  fillChoices(byId("effects"), Object.keys(effects), chosen, (name) => chooseEffect(name as EffectName));
  chooseEffect(chosen);
}

async function usePicture(file: File): Promise<void> {
  say("");
  const previous = player.source;
  player.source = file;
  const isRead = await player.ready.then(
    () => true,
    () => false,
  );
  if (player.source !== file) return;
  if (!isRead) {
    player.source = previous === null ? null : picture;
    return;
  }
  picture = file;
  if (!effects[player.effect as EffectName].needsPicture) listEffects("explode");
}

player.addEventListener("error", (event) => say(event.detail.message));
byId("message").onclick = () => say("");
listEffects("explode");
setUpTransport(player, refresh);
onFile(usePicture);
