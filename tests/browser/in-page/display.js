// A display of any rate, whose time passes only when it is told to. Its timers and its clock go by that time too.

export function fakeDisplay(hz) {
  const frames = new Map();
  const timers = new Map();
  let nowMs = Math.ceil(performance.now());
  let frameMs = nowMs;
  let lastId = 1e6;
  const keep = (map, entry) => {
    map.set(++lastId, entry);
    return lastId;
  };
  const { clearTimeout: clearReal } = window;
  performance.now = () => nowMs;
  window.requestAnimationFrame = (callback) => keep(frames, callback);
  window.cancelAnimationFrame = (id) => frames.delete(id);
  window.setTimeout = (callback, delayMs = 0, ...args) =>
    keep(timers, { run: () => callback(...args), atMs: nowMs + delayMs });
  window.clearTimeout = (id) => timers.delete(id) || clearReal(id);

  const settle = async () => {
    for (let left = 4; left > 0; left--) await null;
  };
  /** Returns the numbers of the frames that were drawn, and how many were asked for. `before` comes ahead of each. */
  const play = async (seconds, before = () => {}) => {
    const played = { drawn: [], wakes: 0 };
    for (let frame = 0; frame < seconds * hz; frame++) {
      frameMs += 1000 / hz;
      for (const [id, { run, atMs }] of [...timers]) {
        if (atMs >= frameMs || !timers.delete(id)) continue;
        nowMs = Math.max(nowMs, atMs);
        run();
        await settle();
      }
      nowMs = frameMs;
      before(frame);
      await settle();
      const draws = spy.draws.length;
      played.wakes += Number(frames.size > 0);
      for (const [id, callback] of [...frames]) if (frames.delete(id)) callback(frameMs);
      await settle();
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
