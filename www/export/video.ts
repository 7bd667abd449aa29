import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  type VideoCodec,
  WebMOutputFormat,
} from "mediabunny";
import { type Encoder, type Film, flattener } from "./film.js";

/** An MP4 is expected to play everywhere, which only H.264 does. */
const CODECS: Record<"mp4" | "webm", VideoCodec[]> = { mp4: ["avc"], webm: ["vp9", "vp8"] };
/** Fine particles need far more than camera footage does. */
const BITS_PER_PIXEL = 0.4;

export async function videoCodec(format: "mp4" | "webm", width: number, height: number): Promise<VideoCodec | null> {
  return "VideoEncoder" in globalThis ? getFirstEncodableVideoCodec(CODECS[format], { width, height }) : null;
}

export async function videoEncoder(format: "mp4" | "webm", codec: VideoCodec, film: Film): Promise<Encoder> {
  const { width, height, fps } = film;
  const flatten = flattener(film);
  const bitrate = Math.round(Math.min(Math.max(width * height * fps * BITS_PER_PIXEL, 1e6), 4e7));
  const source = new CanvasSource(flatten().canvas, { codec, bitrate, latencyMode: "quality" });
  const output = new Output({
    format: format === "mp4" ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  return {
    add(image, frame) {
      flatten(image);
      return source.add(frame / fps, 1 / fps);
    },
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer as ArrayBuffer], { type: `video/${format}` });
    },
    cancel: () => output.cancel(),
  };
}
