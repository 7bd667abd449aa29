// The dialog that renders a video, a GIF or a PNG. The encoders load when it is first opened.

import type { MoteFxElement } from "motefx";
import type { Format } from "motefx/export";
import { byId, download, fillChoices, markChoice } from "../dom.js";
import { ratioOf } from "../scene/scene.js";
import type { Store } from "../scene/store.js";

const FORMATS: Format[] = ["mp4", "webm", "gif", "png"];
const SHORT_SIDES = [360, 480, 720, 1080, 2160];

export function setUpExport(store: Store, player: MoteFxElement): void {
  const dialog = byId<HTMLDialogElement>("export-dialog");
  const [status, bar, size] = [
    byId("export-status"),
    byId<HTMLProgressElement>("export-progress"),
    byId<HTMLSelectElement>("export-size"),
  ];
  const [fps, duration, seamless] = ["fps", "duration", "seamless"].map((id) =>
    byId<HTMLInputElement>(`export-${id}`),
  ) as [HTMLInputElement, HTMLInputElement, HTMLInputElement];
  let format: Format = "mp4";
  let job: AbortController | undefined;

  const chooseFormat = (name: string): void => {
    format = name as Format;
    markChoice(byId("format"), format);
    byId("export-motion").hidden = format === "png";
    size.selectedIndex = format === "gif" ? 1 : 3;
  };
  const labels = fillChoices(byId("format"), FORMATS, chooseFormat);
  const showBusy = (isBusy: boolean): void => {
    byId<HTMLFieldSetElement>("export-options").disabled = byId("render").hidden = isBusy;
    bar.hidden = byId("cancel").hidden = !isBusy;
    byId(isBusy ? "cancel" : "render").focus();
  };

  byId("open-export").onclick = async () => {
    const ratio = ratioOf(store.scene);
    const sizes = SHORT_SIDES.map((short) => Math.min(short, 3840 / Math.max(ratio, 1 / ratio)) / Math.min(ratio, 1));
    size.replaceChildren(
      ...sizes.map(
        (height) => new Option([height * ratio, height].map((side) => 2 * Math.round(side / 2)).join(" × ")),
      ),
    );
    seamless.disabled = store.scene.layers.some(({ effect }) => effect === "bounce" || effect === "shader");
    const period = Number(store.layer.params.period ?? 0);
    seamless.checked = !seamless.disabled && period > 0;
    if (seamless.checked) duration.value = `${period / (store.scene.speed || 1)}`;
    status.textContent = "";
    chooseFormat(format);
    dialog.showModal();
    const available = await (await import("motefx/export")).availableFormats();
    for (const [index, label] of labels.entries())
      (label.firstChild as HTMLInputElement).disabled = !available.includes(FORMATS[index] as Format);
    if (available.length < FORMATS.length) status.textContent = `This browser can make ${available.join(", ")}.`;
    if (!available.includes(format)) chooseFormat(available[0] as Format);
  };

  byId("cancel").onclick = dialog.onclose = () => job?.abort();
  byId("render").onclick = async () => {
    if (format !== "png" && !(fps.reportValidity() && duration.reportValidity())) return;
    if (seamless.checked && format !== "png") {
      const period = duration.valueAsNumber * store.scene.speed;
      store.edit(({ layers }) => layers.map(({ params }) => Object.assign(params, { period })));
    }
    const [width, height] = size.value.split(" × ").map(Number);
    const options = { format, width, height, fps: fps.valueAsNumber, duration: duration.valueAsNumber };
    const onProgress = (done: number, secondsLeft: number): void => {
      bar.value = done;
      status.textContent = `${Math.round(done * 100)}%, about ${Math.ceil(secondsLeft)} s left`;
    };
    const wasPaused = player.paused;
    job = new AbortController();
    const { signal } = job;
    // The preview would take GPU time from the recording.
    player.pause();
    bar.value = 0;
    showBusy(true);
    try {
      const background = store.scene.backdrop === "light" ? "#fff" : "#060609";
      const { record } = await import("motefx/export");
      const blob = await (format === "png"
        ? player.snapshot({ width, height })
        : record(player, { ...options, background, signal, onProgress }));
      signal.throwIfAborted();
      download(blob, `motefx.${format}`);
      status.textContent = `Saved motefx.${format}, ${(blob.size / 1e6).toFixed(1)} MB.`;
    } catch (error) {
      status.textContent = signal.aborted ? "Cancelled." : (error as Error).message;
    }
    showBusy(false);
    if (!wasPaused) player.play();
  };
}
