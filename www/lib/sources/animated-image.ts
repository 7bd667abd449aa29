// Plays the frames of an animated picture.

import type { Picture } from "../pictures/picture.js";

/** Browsers slow a frame that claims to last no longer than this down to `SLOWED_S`. */
const TOO_BRIEF_S = 0.01;
const SLOWED_S = 0.1;

class FrameDecoder {
  readonly canvas = document.createElement("canvas");
  /** When each frame ends, as far as they have been decoded. */
  readonly #endsS: number[] = [];

  constructor(
    private readonly decoder: ImageDecoder,
    private readonly release: (frame: VideoFrame) => void,
  ) {}

  get picture(): Picture {
    return { drawable: this.canvas, width: this.canvas.width, height: this.canvas.height, feed: "live" };
  }

  /** Resolves with the seconds for which that frame stays. */
  async show(timeS: number): Promise<number> {
    const decoder = this.decoder;
    const canvas = this.canvas;
    const ends = this.#endsS;
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack as ImageTrack;
    for (let known = ends.length; known < frameCount && (ends[known - 1] ?? 0) <= timeS; known++) {
      const { image } = await decoder.decode({ frameIndex: known });
      const durationS = (image.duration ?? 0) / 1e6;
      ends[known] = (ends[known - 1] ?? 0) + (durationS > TOO_BRIEF_S ? durationS : SLOWED_S);
      this.release(image);
    }
    const loopS = ends[frameCount - 1] ?? Infinity;
    const isOver = timeS >= loopS * (repetitionCount + 1);
    const frameIndex = isOver ? frameCount - 1 : ends.findIndex((endS) => endS > timeS % loopS);
    const { image } = await decoder.decode({ frameIndex });
    Object.assign(canvas, { width: image.displayWidth, height: image.displayHeight });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    this.release(image);
    return isOver ? Infinity : (ends[frameIndex] as number) - (timeS % loopS);
  }
}

export async function animatedPicture(decoder: ImageDecoder): Promise<Picture> {
  const first = await decoder.decode();
  const again = await decoder.decode();
  // Firefox keeps its frames and gives the same ones again, so there one that is closed is lost for good.
  const release = (frame: VideoFrame): void => {
    if (first.image !== again.image) frame.close();
  };
  for (const { image } of [first, again]) release(image);
  const frames = new FrameDecoder(decoder, release);
  let timeS = 0;
  await frames.show(0);
  const picture: Picture = {
    ...frames.picture,
    motion: {
      follow(onFrame, speed) {
        let timer = 0;
        let lastMs = performance.now();
        let isFollowed = speed > 0;
        const advance = async (): Promise<void> => {
          timeS += ((performance.now() - lastMs) / 1000) * speed;
          lastMs = performance.now();
          const staysS = await frames.show(timeS).catch(() => Infinity);
          onFrame();
          if (isFollowed && staysS < Infinity) timer = window.setTimeout(advance, (staysS * 1000) / speed + 1);
        };
        advance();
        return () => {
          isFollowed = false;
          clearTimeout(timer);
        };
      },
      async seek(toS) {
        timeS = toS;
        await frames.show(toS);
        return picture;
      },
      async open() {
        const copy = new FrameDecoder(decoder, release);
        await copy.show(0);
        const { picture: still } = copy;
        return { pictureAt: (atS) => copy.show(atS).then(() => still), close() {} };
      },
    },
  };
  return picture;
}
