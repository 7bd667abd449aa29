export interface ClipSettings {
  width: number;
  height: number;
  fps: number;
  frames: number;
  /** Whether a GIF repeats. */
  loops: boolean;
  /** CSS colours to put under each frame, from the top down. */
  backdrop: string[];
  /** Whether the file keeps what is still transparent after that. */
  alpha: boolean;
  soundtrack?: AudioBuffer;
  /** Aborts when the recording ends, in whatever way. */
  signal: AbortSignal;
}

export interface Encoder {
  /** Resolves when it is ready for more, so frames never pile up. */
  add(image: ImageData, frame: number): Promise<void>;
  finish(): Promise<Blob>;
}

/** Lets the page run. Unlike a timer, a message is not slowed down in a background tab. */
export async function yieldToPage(signal: AbortSignal): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(0);
  });
  port1.close();
  signal.throwIfAborted();
}

/** Returns a function that puts a frame on the clip's backdrop. */
export function flattener({ width, height, backdrop }: ClipSettings): (image: ImageData) => ImageData {
  if (!backdrop.length) return (image) => image;
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.globalCompositeOperation = "destination-over";
  return (image) => {
    context.putImageData(image, 0, 0);
    for (const color of backdrop) {
      context.fillStyle = color;
      context.fillRect(0, 0, width, height);
    }
    return context.getImageData(0, 0, width, height);
  };
}
