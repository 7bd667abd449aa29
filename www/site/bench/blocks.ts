// How long the page stands still, at the most, during a call.

import { yieldToPage } from "./harness/side.js";

/** These wait for the renderer, however long that takes on this machine. */
const WAITS = [
  "getProgramParameter",
  "getUniformLocation",
  "getParameter",
  "getExtension",
  "getError",
  "readPixels",
  "checkFramebufferStatus",
] as const;

/** The longest time between two turns of a timer, less what the renderer took of it. */
export async function longestBlock(call: () => Promise<unknown>): Promise<number> {
  let lastMs = performance.now();
  let rendererMs = 0;
  let longestMs = 0;
  const undos = [
    ...WAITS.map((name) => time(WebGL2RenderingContext.prototype, name, () => true)),
    time(HTMLCanvasElement.prototype, "getContext", ([kind]) => kind === "webgl2"),
    // So does a change of size, of any canvas that is on the GPU.
    ...["width", "height"].map((name) => time(HTMLCanvasElement.prototype, name, () => true)),
    // A copy of a WebGL canvas waits for its frame.
    time(
      CanvasRenderingContext2D.prototype,
      "drawImage",
      ([from]) => from instanceof HTMLCanvasElement && webgl.has(from),
    ),
  ];
  function time(owner: object, name: string, counts: (args: unknown[]) => boolean): () => void {
    const own = Object.getOwnPropertyDescriptor(owner, name) as PropertyDescriptor;
    const part = own.set ? "set" : "value";
    function timed(this: object, ...args: unknown[]): unknown {
      if (this instanceof WebGL2RenderingContext) webgl.add(this.canvas);
      const startMs = performance.now();
      const result = own[part].apply(this, args);
      if (counts(args)) rendererMs += performance.now() - startMs;
      return result;
    }
    Object.defineProperty(owner, name, { ...own, [part]: timed });
    return () => Object.defineProperty(owner, name, own);
  }
  const turn = (): void => {
    longestMs = Math.max(longestMs, performance.now() - lastMs - rendererMs);
    lastMs = performance.now();
    rendererMs = 0;
  };
  const timer = setInterval(turn);
  await call();
  await yieldToPage();
  turn();
  clearInterval(timer);
  for (const undo of undos) undo();
  return longestMs;
}

const webgl = new WeakSet<object>();
