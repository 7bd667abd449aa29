import {
  AudioBufferSource,
  BufferTarget,
  canEncodeVideo,
  type EncodedPacket,
  getFirstEncodableAudioCodec,
  Mp4OutputFormat,
  Output,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import { type ClipSettings, type Encoder, flattener } from "./encoder.js";
import { avcLevel } from "./level.js";
import { BT709, tagVp9, toYuv } from "./yuv.js";

/** Fine particles need far more than camera footage does. */
const BITS_PER_PIXEL = 0.4;
const SOUND_BITRATE = 160_000;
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
  const { width, height, fps, alpha } = clip;
  const onEncodedPacket = encoding.codec === "vp9" ? ({ data }: EncodedPacket): void => tagVp9(data) : undefined;
  const flatten = flattener(clip);
  const source = new VideoSampleSource({ ...encoding, alpha: alpha ? "keep" : "discard", onEncodedPacket });
  const output = new Output({
    format: format === "mp4" ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  output.addVideoTrack(source, { frameRate: fps });
  const audioSource = clip.soundtrack && (await soundSource(format, clip.soundtrack));
  if (audioSource) output.addAudioTrack(audioSource);
  await output.start();
  if (audioSource) await audioSource.add(clip.soundtrack as AudioBuffer).then(() => audioSource.close());
  return {
    async add(image, frame) {
      const planes = toYuv(alpha ? image : flatten(image).getImageData(0, 0, width, height), alpha);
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
      return new Blob([output.target.buffer as ArrayBuffer], { type: `video/${format}` });
    },
    cancel: () => output.cancel(),
  };
}

/** AAC plays in every MP4 player, but not every browser can make it. */
async function soundSource(
  format: "mp4" | "webm",
  { numberOfChannels, sampleRate }: AudioBuffer,
): Promise<AudioBufferSource | undefined> {
  const bitrate = SOUND_BITRATE;
  const codec = await getFirstEncodableAudioCodec(format === "mp4" ? ["aac", "opus"] : ["opus"], {
    numberOfChannels,
    sampleRate,
    bitrate,
  });
  if (codec) return new AudioBufferSource({ codec, bitrate });
  console.warn(`motefx: This browser cannot encode sound for ${format}, so the recording is silent.`);
}
