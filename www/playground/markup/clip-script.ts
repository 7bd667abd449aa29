// A tag plays for ever, and only listens to a sound. This is the script with which copied code ends a clip as the
// timeline does, and keeps it in time with its <audio>. Only numbers are written into it.

import { RATE } from "../../lib/scene/sound.js";
import type { Clip } from "./tag.js";

/** The tag's clock has no event, so it is read this often while it plays. */
const POLL_MS = 20;
/** A seek can be seen, so a smaller gap between the picture and the sound is left. */
const DRIFT_S = 0.15;

type Lines = (string | false)[];

export function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Statements about the elements `tag` and `sound`. They are strict TypeScript too, with no annotation. */
export function clipScript(clip: Clip, hasSound: boolean): string[] {
  const lines: Lines = [
    ...(clip.lengthS < Infinity ? watchEnd(clip, hasSound) : []),
    ...(hasSound ? followSound(clip) : []),
  ];
  return lines.filter((line) => line !== false);
}

function watchEnd({ lengthS, loops }: Clip, hasSound: boolean): Lines {
  return [
    `// After ${lengthS} seconds, the clip ${loops ? "starts again" : "stops"}.`,
    "let timer = 0;",
    "const watch = () => {",
    `  if (tag.currentTime > ${lengthS}) {`,
    !loops && "    tag.pause();",
    `    tag.currentTime = ${loops ? 0 : lengthS};`,
    hasSound && loops && "    if (sound.ended) sound.play();",
    hasSound && (loops ? "    sound.currentTime = 0;" : "    sound.pause();"),
    "  }",
    "  clearTimeout(timer);",
    `  if (tag.isConnected && !tag.paused) timer = window.setTimeout(watch, ${POLL_MS});`,
    "};",
    "tag.onplay = watch;",
    "watch();",
  ];
}

function followSound({ lengthS, loops, speed }: Clip): Lines {
  return [
    "// The sound's controls play, pause and seek the picture too.",
    speed !== 1 && `sound.playbackRate = ${Math.min(Math.max(speed, RATE.min), RATE.max)};`,
    // As in a recording.
    speed !== 1 && "sound.preservesPitch = false;",
    "sound.onplay = () => {",
    !loops && `  if (tag.currentTime >= ${lengthS}) sound.currentTime = 0;`,
    "  tag.currentTime = sound.currentTime;",
    "  tag.play?.();",
    "};",
    "sound.onpause = () => sound.ended || tag.pause?.();",
    "const follow = () => {",
    `  const time = ${loops ? "sound.currentTime" : `Math.min(sound.currentTime, ${lengthS})`};`,
    `  if (!sound.ended && Math.abs(tag.currentTime - time) > ${DRIFT_S}) tag.currentTime = time;`,
    "};",
    "sound.onseeking = follow;",
    // Pausing fires this too, and a sound that runs late would then take the picture back from its end.
    "sound.ontimeupdate = () => sound.paused || follow();",
  ];
}
