import type { MoteFxElement } from "motefx";
import { byId } from "../dom.js";

/** The scrubber shows this stretch of time, and turns the page when the clock runs off its end. */
const PAGE_S = 20;

/** Wires play, pause and the scrubber. `onTick` is called whenever the clock has moved. */
export function setUpTransport(player: MoteFxElement, onTick: () => void): void {
  const button = byId("play");
  const scrubber = byId<HTMLInputElement>("time");
  let isScrubbing = false;
  let request = 0;

  const show = (): void => {
    cancelAnimationFrame(request);
    const time = player.currentTime;
    if (!isScrubbing) {
      if (time > Number(scrubber.max) || time < Number(scrubber.min)) {
        const start = Math.floor(time / PAGE_S) * PAGE_S;
        Object.assign(scrubber, { min: start, max: start + PAGE_S });
      }
      scrubber.valueAsNumber = time;
    }
    byId("clock").textContent = `${time.toFixed(1)} s`;
    button.textContent = player.paused ? "Play" : "Pause";
    onTick();
    if (!player.paused) request = requestAnimationFrame(show);
  };

  button.onclick = () => (player.paused ? player.play() : player.pause());
  scrubber.oninput = () => {
    isScrubbing = true;
    player.pause();
    player.currentTime = scrubber.valueAsNumber;
    show();
  };
  scrubber.onchange = () => {
    isScrubbing = false;
  };
  for (const type of ["play", "pause", "ready"]) player.addEventListener(type, show);
}
