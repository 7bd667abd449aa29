// An MP4's sound plays everywhere only as AAC, which Firefox and browsers on Linux cannot make.
// @mediabunny/aac-encoder could, but it embeds FFmpeg and names no version, so we could not offer that source as the LGPL asks.

export const SOUND = { numberOfChannels: 2, sampleRate: 48_000, bitrate: 160_000 };
const USUAL = { mp4: "aac", webm: "opus" } as const;
const CODEC_STRINGS = { aac: "mp4a.40.2", opus: "opus" };

export type SoundCodec = keyof typeof CODEC_STRINGS;

/** In WebKitGTK 2.50 the page crashes when decoded sound is copied out, which encoding does too, to find its delay. */
export function canCopySound(): boolean {
  return !(navigator.vendor.startsWith("Apple") && navigator.platform.startsWith("Linux"));
}

/** Whether this browser can give a format the sound that every player expects of it. */
export async function hasUsualSound(format: "mp4" | "webm"): Promise<boolean> {
  if (!canCopySound() || !globalThis.AudioEncoder) return false;
  return AudioEncoder.isConfigSupported({ ...SOUND, codec: CODEC_STRINGS[USUAL[format]] }).then(
    ({ supported }) => !!supported,
    () => false,
  );
}

/** Warns of anything less than the usual codec. */
export async function chooseSoundCodec(format: "mp4" | "webm"): Promise<SoundCodec | undefined> {
  if (await hasUsualSound(format)) return USUAL[format];
  if (await hasUsualSound("webm")) {
    const result = "so this MP4's sound is Opus, which some players leave silent";
    console.warn(`motefx: This browser cannot encode AAC, ${result}. Record a webm for sound that always plays.`);
    return "opus";
  }
  console.warn(`motefx: This browser cannot encode sound for ${format}, so the recording is silent.`);
}
