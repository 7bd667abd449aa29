// Mixes what is heard during a recording: the source's own sound, the steps' and that of `audio`.

import { failure, isFailure } from "../common/errors.js";
import type { OffscreenRender, Sound } from "../playback/offscreen-render.js";
import type { PolicyWatcher } from "./policy.js";
import { canCopySound, SOUND } from "./sound-codec.js";

/** Where a recording lies in the player's time. */
export interface TimeRange {
  startS: number;
  /** Of the recording, which covers `speed` times as much of the player's time. */
  durationS: number;
  speed: number;
}

/** Resolves with nothing if all is silent. */
export async function mixSoundtrack(
  render: OffscreenRender,
  range: TimeRange,
  policy: PolicyWatcher,
  signal: AbortSignal,
): Promise<AudioBuffer | undefined> {
  const { startS, durationS, speed } = range;
  if (!speed) return;
  const mixOver = (part: TimeRange): Promise<AudioBuffer | undefined> =>
    mix(render, part, policy, signal).catch((cause) => {
      throw isFailure(cause) ? cause : failure("source-format", `A sound could not be read (${cause}).`, cause);
    });
  const { clip } = render;
  if (!clip?.timing.isClip || startS + durationS * speed <= clip.timing.lengthS) return mixOver(range);
  const buffer = await mixOver({ startS: 0, durationS: clip.timing.lengthS / speed, speed });
  if (!buffer) return;
  const context = contextFor(durationS);
  const node = new AudioBufferSourceNode(context, { buffer, loop: clip.timing.loops });
  node.connect(context.destination);
  node.start(0, clip.timeAt(startS) / speed);
  return context.startRendering();
}

function contextFor(durationS: number): OfflineAudioContext {
  const { numberOfChannels, sampleRate } = SOUND;
  return new OfflineAudioContext(numberOfChannels, Math.max(Math.round(durationS * sampleRate), 1), sampleRate);
}

async function mix(
  render: OffscreenRender,
  range: TimeRange,
  policy: PolicyWatcher,
  signal: AbortSignal,
): Promise<AudioBuffer | undefined> {
  const { startS, durationS, speed } = range;
  const endS = startS + durationS * speed;
  const open = render.drawing.liveSteps ? undefined : render.sources[0]?.motion?.open;
  const own: Sound[] = open ? [{ open, fileStartS: 0, loops: true, step: 0, span: [0, 0, endS, endS] }] : [];
  let context: OfflineAudioContext | undefined;
  const isHeard = ({ step = -1 }: Sound): boolean => !render.clip?.mutedSteps.includes(step);
  const sounds = [...own, ...(render.drawing.sounds?.(startS, endS) ?? [])].filter(isHeard);
  if (sounds.length && !canCopySound()) {
    console.warn("motefx: WebKit on Linux cannot record sound, so any is left out.");
    return;
  }
  for (const sound of sounds) {
    let fader: AudioNode | undefined;
    for await (const { buffer, atS, untilS } of piecesOf(sound, startS, endS, policy, signal)) {
      context ??= contextFor(durationS);
      fader ??= faderFor(sound, context, range);
      const node = new AudioBufferSourceNode(context, { buffer, playbackRate: speed });
      node.connect(fader);
      node.start(Math.max(atS - startS, 0) / speed, Math.max(startS - atS, 0));
      node.stop(Math.max(untilS - startS, 0) / speed);
    }
  }
  return context?.startRendering();
}

/** Each with the player's times at which it starts and must have stopped. */
async function* piecesOf(
  { open, fileStartS, loops, span }: Sound,
  startS: number,
  endS: number,
  policy: PolicyWatcher,
  signal: AbortSignal,
): AsyncGenerator<{ buffer: AudioBuffer; atS: number; untilS: number }> {
  const file = await open(signal);
  try {
    if (file?.losesSound) {
      await policy.check();
      console.warn("motefx: This browser cannot read the video's file, so any sound of it is left out.");
    }
    const lengthS = file?.durationS ?? 0;
    const fromS = Math.max(startS, span[0]);
    const toS = Math.min(endS, span[3]);
    if (!file?.soundBetween || !(lengthS > 0)) return;
    for (
      let lap = loops ? Math.floor((fromS - fileStartS) / lengthS) : 0;
      fileStartS + lap * lengthS < toS && (loops || !lap);
      lap++
    ) {
      const lapS = fileStartS + lap * lengthS;
      const pieces: { buffer: AudioBuffer; timestamp: number }[] = [];
      for await (const piece of file.soundBetween(Math.max(fromS - lapS, 0), Math.min(toS - lapS, lengthS))) {
        signal.throwIfAborted();
        pieces.push(piece);
      }
      if (pieces[0])
        yield {
          buffer: joined(pieces.map(({ buffer }) => buffer)),
          atS: lapS + pieces[0].timestamp,
          untilS: Math.min(toS, lapS + lengthS),
        };
    }
  } finally {
    file?.close();
  }
}

/** Pieces that were resampled one by one would click at their joins. */
function joined(buffers: AudioBuffer[]): AudioBuffer {
  const [first] = buffers as [AudioBuffer];
  if (buffers.length === 1) return first;
  const { sampleRate, numberOfChannels } = first;
  const whole = new AudioBuffer({
    sampleRate,
    numberOfChannels,
    length: buffers.reduce((sum, { length }) => sum + length, 0),
  });
  let at = 0;
  for (const buffer of buffers) {
    for (let channel = 0; channel < numberOfChannels; channel++)
      whole.copyToChannel(buffer.getChannelData(channel), channel, at);
    at += buffer.length;
  }
  return whole;
}

function faderFor(
  { span: [enterS, wholeS, leaveS, goneS] }: Sound,
  context: OfflineAudioContext,
  { startS, speed }: TimeRange,
): AudioNode {
  const levelAt = (timeS: number): number =>
    Math.max(
      Math.min(
        timeS < wholeS ? (timeS - enterS) / (wholeS - enterS) : 1,
        timeS > leaveS ? (goneS - timeS) / (goneS - leaveS) : 1,
      ),
      0,
    );
  const fader = new GainNode(context);
  fader.gain.setValueAtTime(levelAt(Math.max(startS, enterS)), Math.max(enterS - startS, 0) / speed);
  for (const timeS of [wholeS, leaveS, goneS])
    if (timeS > startS && timeS <= goneS) fader.gain.linearRampToValueAtTime(levelAt(timeS), (timeS - startS) / speed);
  fader.connect(context.destination);
  return fader;
}
