// The dialog that renders a video, a GIF or a PNG. The encoders load when it is first opened.

import type { Format } from "motefx/export";
import { byId, download, setText } from "../common/dom.js";
import { type Scene, waitsForPointer } from "../document/scene.js";
import type { Store } from "../document/store.js";
import { sceneMoment } from "../markup/still-times.js";
import type { Preview } from "../preview/preview.js";
import { followScene } from "./dialog.js";
import { ExportOptions, FORMATS } from "./export-options.js";
import { loadRecorder, renderClip, renderStill } from "./render.js";
import { audibleFormats, warnOfSound } from "./sound-warning.js";

/** None for the frame on the screen. A scene that is waiting for the pointer is shown running instead. */
function stillTime(scene: Scene, preview: Preview): number | undefined {
  if (!waitsForPointer(scene)) return undefined;
  const runs = scene.layers.flatMap((_, index) => preview.progressOf(index) ?? []);
  if (runs.some((progress) => progress > 0 && progress < 1)) return undefined;
  return runs.length ? sceneMoment(scene) : preview.tag.currentTime;
}

export function setUpExport(store: Store, preview: Preview): void {
  const player = preview.tag;
  const dialog = byId<HTMLDialogElement>("export-dialog");
  const status = byId("export-status");
  const render = byId("render");
  const bar = byId<HTMLProgressElement>("export-progress");
  let job: AbortController | undefined;
  let asked = 0;

  const offerSound = async (formats: Format[]): Promise<void> => {
    const audible = await audibleFormats(formats);
    warnOfSound(store.scene, options.format, audible);
  };
  /** What can be encoded depends on the size and the rate. */
  const offerFormats = async (isOpening: boolean): Promise<void> => {
    const { width, height, fps } = options.choices;
    const turn = ++asked;
    setText(status);
    // Render can be pressed before the encoders have loaded.
    offerSound(FORMATS);
    const { available, why } = await loadRecorder().then(
      async ({ availableFormats }) => ({ available: await availableFormats(width, height, fps), why: "" }),
      (error: Error) => ({ available: ["png"] as Format[], why: error.message }),
    );
    if (turn !== asked || job) return;
    for (const radio of byId("format").querySelectorAll("input"))
      radio.disabled = !available.includes(radio.value as Format);
    if (available.length < FORMATS.length)
      setText(status, why || `At this size, this browser can make ${available.join(", ")}.`);
    if (isOpening && !available.includes(options.format)) {
      options.format = available[0] as Format;
      options.show();
    }
    offerSound(available);
  };
  const options = new ExportOptions(() => offerFormats(false));
  followScene(store, "export", () => {
    options.open(store.scene);
    offerFormats(true);
  });

  const showBusy = (isBusy: boolean): void => {
    byId<HTMLFieldSetElement>("export-options").disabled = isBusy;
    // Render stays where it is, so a second click or Enter cannot land on Cancel.
    render.ariaDisabled = isBusy ? "true" : null;
    dialog.classList.toggle("busy", isBusy);
    if (!isBusy && dialog.open) render.focus();
  };
  const onProgress = (done: number, secondsLeft: number): void => {
    bar.value = done;
    setText(status, `${Math.round(done * 100)}%, about ${Math.ceil(secondsLeft)} s left`);
  };
  byId("cancel").onclick = dialog.onclose = () => job?.abort();
  render.onclick = async ({ detail }) => {
    if (job || detail > 1) return;
    job = new AbortController();
    const { scene } = store;
    const { signal } = job;
    const wasPaused = player.paused;
    const { isSeamless, ...clip } = options.choices;
    const { format, width, height, alpha } = clip;
    // The preview would take GPU time from the recording.
    if (!wasPaused) player.pause();
    bar.value = 0;
    showBusy(true);
    try {
      const start = scene.speed ? 0 : player.currentTime;
      const blob = await (format === "png"
        ? renderStill(scene, player, { width, height, time: stillTime(scene, preview) }, alpha)
        : renderClip(scene, { ...clip, start, signal, onProgress }, isSeamless));
      signal.throwIfAborted();
      download(blob, `motefx.${format}`);
      setText(status, `Saved motefx.${format}, ${(blob.size / 1e6).toFixed(1)} MB.`);
    } catch (error) {
      setText(status, signal.aborted ? "Cancelled." : (error as Error).message);
    }
    job = undefined;
    showBusy(false);
    if (!wasPaused) player.play();
  };
}
