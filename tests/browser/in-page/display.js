// Two ways to drive the benchmark's virtual display, whose time passes only when it is told to.

import { VirtualDisplay } from "./virtual-display.js";

async function settle() {
  for (let left = 4; left > 0; left--) await null;
}

/** `before` comes just ahead of the frame. Returns whether anything had asked for that. */
async function runFrame(display, intervalMs, before = () => {}) {
  display.wait(intervalMs);
  await settle();
  before();
  await settle();
  const wasAsked = display.refresh();
  await settle();
  return wasAsked;
}

/** The function returned runs `count` frames, `intervalMs` apart. */
export function fakeFrames() {
  const display = new VirtualDisplay();
  return async (count, intervalMs) => {
    for (let left = count; left > 0; left--) await runFrame(display, intervalMs);
  };
}

/** A display of an even rate, which tells what is drawn on it. */
export function fakeDisplay(hz) {
  const display = new VirtualDisplay();
  /** Returns the numbers of the frames that were drawn, and how many were asked for. `before` comes ahead of each. */
  const play = async (seconds, before = () => {}) => {
    const played = { drawn: [], wakes: 0 };
    for (let frame = 0; frame < seconds * hz; frame++) {
      const draws = spy.draws.length;
      played.wakes += Number(await runFrame(display, 1000 / hz, () => before(frame)));
      if (spy.draws.length > draws) played.drawn.push(frame);
    }
    return { ...played, gaps: [...new Set(played.drawn.slice(1).map((frame, at) => frame - played.drawn[at]))] };
  };
  /** Until the tag is ready, and the display has been learnt. */
  const start = async (tag) => {
    let isReady = false;
    tag.ready.then(() => (isReady = true));
    await until(async () => (await play(1 / hz)) && isReady);
    await play(0.25);
    return tag;
  };
  return { play, start };
}
