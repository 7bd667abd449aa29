// dist/footage.js: exact frames of a video file, and its sound, for timed snapshots and recordings.

import {
  AudioBufferSink,
  BlobSource,
  Input,
  type InputAudioTrack,
  type InputVideoTrack,
  MATROSKA,
  MP4,
  QTFF,
  UrlSource,
  type VideoSample,
  VideoSampleSink,
  WEBM,
} from "mediabunny";
import { MAX_FILE_MB } from "../common/limits.js";
import type { FrameReader, Picture } from "../pictures/picture.js";

/** Up to this far ahead it decodes on, and further it starts again from a key frame. */
const NEAR_S = 2;
const MAX_TRIES = 3;

export interface DecodedVideo extends FrameReader {
  measure(): Promise<number>;
}

/** Rejects if this browser cannot decode the file. `pictureAt` takes the file's own time. */
export async function decodeVideo(
  file: Blob | string,
  playing: HTMLVideoElement,
  signal: AbortSignal,
): Promise<DecodedVideo> {
  const source =
    typeof file === "string"
      ? new UrlSource(file, {
          // A server with no Range requests can only be read from the start.
          maxCacheSize: MAX_FILE_MB * 2 ** 20,
          getRetryDelay: (tries) => (tries < MAX_TRIES ? tries / 4 : null),
          handleUnhandledError: () => {},
        })
      : new BlobSource(file);
  const input = new Input({ source, formats: [MP4, QTFF, WEBM, MATROSKA] });
  let samples: AsyncGenerator<VideoSample, void> | undefined;
  let shown: VideoSample | undefined;
  let next: VideoSample | undefined;
  const stop = (): void => {
    for (const sample of [shown, next]) sample?.close();
    samples?.return().catch(() => {});
    samples = shown = next = undefined;
  };
  const close = (): void => {
    stop();
    input.dispose();
  };
  signal.addEventListener("abort", close);

  try {
    const track = await input.getPrimaryVideoTrack();
    if (!track || !(await track.canDecode())) throw new Error("There is no decoder for it.");
    await matchColors(track, playing);
    const sink = new VideoSampleSink(track);
    const firstS = await track.getFirstTimestamp();
    // Transparency takes a worker, which a page's policy may block. A <video> needs none.
    if (await track.canBeTransparent()) (await sink.getSample(firstS))?.close();
    const drawable = document.createElement("canvas");
    const context = drawable.getContext("2d") as CanvasRenderingContext2D;
    let picture: Picture | undefined;
    const pull = async (): Promise<VideoSample | undefined> => (await samples?.next())?.value || undefined;
    return {
      measure: () => input.computeDuration(),
      async *soundBetween(fromS, toS) {
        const sound = await input.getPrimaryAudioTrack();
        if (await sound?.canDecode()) yield* new AudioBufferSink(sound as InputAudioTrack).buffers(fromS, toS);
        else if (sound) console.warn("motefx: This browser cannot decode the video's sound, so it is left out.");
      },
      async pictureAt(askedS) {
        const timeS = Math.max(askedS, firstS);
        if (!shown || timeS < shown.timestamp || (next && timeS > next.timestamp + NEAR_S)) {
          stop();
          samples = sink.samples(timeS);
          shown = await pull();
          next = await pull();
        }
        while (next && next.timestamp <= timeS) {
          shown?.close();
          shown = next;
          next = await pull();
        }
        if (!shown) throw new DOMException("It has no frame at that time.");
        const { displayWidth: width, displayHeight: height } = shown;
        Object.assign(drawable, { width, height });
        shown.draw(context, 0, 0, width, height);
        // The same picture with new pixels keeps the pairing of a morph.
        if (picture?.width !== width || picture.height !== height) picture = { drawable, width, height, feed: "live" };
        return picture;
      },
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}

/** For a file that does not name its colour space, a decoder and a <video> may guess differently. */
async function matchColors(track: InputVideoTrack, playing: HTMLVideoElement): Promise<void> {
  const config = await track.getDecoderConfig();
  if (!config || config.colorSpace?.matrix || playing.readyState < playing.HAVE_CURRENT_DATA) return;
  const frame = new VideoFrame(playing);
  const colorSpace = frame.colorSpace.toJSON();
  frame.close();
  if (colorSpace.matrix !== "rgb") track.getDecoderConfig = async () => ({ ...config, colorSpace });
}
