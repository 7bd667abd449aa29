import {
  AudioBufferSource,
  canEncodeVideo,
  type EncodedPacket,
  Mp4OutputFormat,
  Output,
  StreamTarget,
  type StreamTargetChunk,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import { BlobWriter } from "./blob-writer.js";
import { type ClipSettings, type Encoder, flattener } from "./encoder.js";
import { avcLevel } from "./level.js";
import { chooseSoundCodec, SOUND } from "./sound-codec.js";
import { BT709, tagVp9, toYuv } from "./yuv.js";

/** Fine particles need far more than camera footage does. */
const BITS_PER_PIXEL = 0.4;
/** Opus puts 20 ms in a packet, and AAC more. This leaves as much again to spare. */
const SOUND_PACKETS_PER_S = 100;
const HIGH = "6400";
const BASELINE = "42e0";

export interface Encoding {
  codec: VideoCodec;
  fullCodecString?: string;
  bitrate: number;
  latencyMode: "quality";
}

/** The first that this browser takes, asked with all that the encoder will be given. */
export async function videoEncoding(
  format: "mp4" | "webm",
  { width, height, fps }: Pick<ClipSettings, "width" | "height" | "fps">,
): Promise<Encoding | undefined> {
  const bitrate = Math.round(Math.min(Math.max(width * height * fps * BITS_PER_PIXEL, 1e6), 4e7));
  const level = avcLevel(width, height, fps, bitrate)?.toString(16);
  // Safari's encoder accepts the High profile, and is reported to stall on it.
  const profiles = !level ? [] : navigator.vendor.startsWith("Apple") ? [BASELINE] : [HIGH, BASELINE];
  // An MP4 is expected to play everywhere, which only H.264 does.
  const choices: Pick<Encoding, "codec" | "fullCodecString">[] =
    format === "mp4"
      ? profiles.map((profile) => ({ codec: "avc", fullCodecString: `avc1.${profile}${level}` }))
      : [{ codec: "vp9" }, { codec: "vp8" }];
  // WebKitGTK crashes if it is asked about an encoder before anything has started its media engine.
  globalThis.document?.createElement("video").canPlayType(`video/${format}`);
  for (const choice of "VideoEncoder" in globalThis ? choices : []) {
    const encoding: Encoding = { ...choice, bitrate, latencyMode: "quality" };
    if (await canEncodeVideo(choice.codec, { ...encoding, width, height, frameRate: fps })) return encoding;
  }
}

export async function videoEncoder(format: "mp4" | "webm", encoding: Encoding, clip: ClipSettings): Promise<Encoder> {
  const { width, height, fps, frames, alpha, soundtrack, signal } = clip;
  const onEncodedPacket = encoding.codec === "vp9" ? ({ data }: EncodedPacket): void => tagVp9(data) : undefined;
  const flatten = flattener(clip);
  const source = new VideoSampleSource({ ...encoding, alpha: alpha ? "keep" : "discard", onEncodedPacket });
  const file = new BlobWriter();
  const stream = new WritableStream<StreamTargetChunk>({ write: ({ data, position }) => file.write([data], position) });
  const output = new Output({
    // With its index at the start, an MP4 plays while it downloads.
    format: format === "mp4" ? new Mp4OutputFormat({ fastStart: "reserve" }) : new WebMOutputFormat(),
    target: new StreamTarget(stream, { chunked: true }),
  });
  output.addVideoTrack(source, { frameRate: fps, maximumPacketCount: frames });
  const soundCodec = soundtrack && (await chooseSoundCodec(format));
  const audioSource = soundCodec && new AudioBufferSource({ codec: soundCodec, bitrate: SOUND.bitrate });
  const soundPackets = Math.ceil(frames / fps + 1) * SOUND_PACKETS_PER_S;
  if (audioSource) output.addAudioTrack(audioSource, { maximumPacketCount: soundPackets });
  signal.throwIfAborted();
  signal.addEventListener("abort", () => output.state.startsWith("final") || output.cancel().catch(() => {}));
  await output.start();
  if (audioSource) await audioSource.add(soundtrack).then(() => audioSource.close());
  return {
    async add(image, frame) {
      const planes = toYuv(flatten(image), alpha);
      const shape = {
        format: alpha ? "I420A" : "I420",
        codedWidth: width,
        codedHeight: height,
        colorSpace: BT709,
      } as const;
      const sample = new VideoSample(planes, { ...shape, timestamp: frame / fps, duration: 1 / fps });
      await source.add(sample).finally(() => sample.close());
    },
    async finish() {
      await output.finalize();
      return file.toBlob(`video/${format}`);
    },
  };
}
