// Reads a video's tracks without decoding them. It is large, so it loads when a scene first has a video.

import { Input, MATROSKA, MP4, QTFF, UrlSource, WEBM } from "mediabunny";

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
