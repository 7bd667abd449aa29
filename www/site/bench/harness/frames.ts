// Libraries that run their own loop are stepped by hand, by standing in for requestAnimationFrame.

const real = { requestAnimationFrame, cancelAnimationFrame };
const pending = new Map<number, FrameRequestCallback>();
let lastId = 0;
let nowMs = 0;

export function takeOverFrames(): void {
  window.requestAnimationFrame = (callback) => {
    pending.set(--lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void pending.delete(id);
}

export function releaseFrames(): void {
  Object.assign(window, real);
  for (const callback of takePending()) requestAnimationFrame(callback);
}

export function takePending(): FrameRequestCallback[] {
  const callbacks = [...pending.values()];
  pending.clear();
  return callbacks;
}

/** Returns a function that runs one library's next frame, `elapsedS` after its last. Make it just after starting that library. */
export function stepper(): (elapsedS: number) => void {
  let own = takePending();
  let ownMs = Math.max(nowMs, performance.now());
  return (elapsedS) => {
    ownMs += elapsedS * 1000;
    nowMs = ownMs;
    for (const callback of [...own, ...takePending()]) callback(ownMs);
    own = takePending();
  };
}
