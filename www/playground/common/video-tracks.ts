// Reads and copies a video's tracks without decoding them. It is large, so it loads when a scene first has a video.

import {
  BlobSource,
  BufferTarget,
  Conversion,
  Input,
  MATROSKA,
  MkvOutputFormat,
  MP4,
  Mp4OutputFormat,
  Output,
  QTFF,
  UrlSource,
  WEBM,
  WebMOutputFormat,
} from "mediabunny";

/** Those whose sound a recording can take. */
const formats = [MP4, QTFF, WEBM, MATROSKA];

export async function hasSound(url: string): Promise<boolean> {
  const source = new UrlSource(url, { getRetryDelay: () => null, handleUnhandledError: () => {} });
  const input = new Input({ source, formats });
  try {
    return (await input.getAudioTracks()).length > 0;
  } finally {
    input.dispose();
  }
}

export async function withoutSound(video: Blob): Promise<Blob> {
  const input = new Input({ source: new BlobSource(video), formats });
  // A recording cannot take its sound either.
  if (!(await input.canRead())) return video;
  const given = await input.getFormat();
  const format =
    given === WEBM ? new WebMOutputFormat() : given === MATROSKA ? new MkvOutputFormat() : new Mp4OutputFormat();
  const target = new BufferTarget();
  const output = new Output({ format, target });
  const conversion = await Conversion.init({ input, output, audio: { discard: true }, video: { alpha: "keep" } });
  await conversion.execute();
  return new Blob([target.buffer as ArrayBuffer], { type: format.mimeType });
}
