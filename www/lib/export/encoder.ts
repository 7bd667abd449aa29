export interface ClipSettings {
  width: number;
  height: number;
  fps: number;
  frames: number;
  background: string;
  /** Whether it is transparent, and so has no background. */
  alpha: boolean;
  soundtrack?: AudioBuffer;
  signal?: AbortSignal;
}

export interface Encoder {
  /** Resolves when it is ready for more, so frames never pile up. */
  add(image: ImageData, frame: number): Promise<void>;
  finish(): Promise<Blob>;
  cancel(): Promise<void>;
}

/** Lets the page run. Unlike a timer, a message is not slowed down in a background tab. */
export async function yieldToPage(signal?: AbortSignal): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(0);
  });
  port1.close();
  signal?.throwIfAborted();
}

/** Returns a function that puts a frame on the clip's background, always in the same context. */
export function flattener({
  width,
  height,
  background,
}: ClipSettings): (image?: ImageData) => OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.globalCompositeOperation = "destination-over";
  return (image) => {
    if (image) context.putImageData(image, 0, 0);
    // Black comes last, in case the background itself is see-through.
    for (const color of [background, "#000"]) {
      context.fillStyle = color;
      context.fillRect(0, 0, width, height);
    }
    return context;
  };
}
