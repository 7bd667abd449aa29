// motefx/export: frames are rendered one by one and handed straight to an encoder.

import { failure, isFailure, type MoteFxError, quote } from "../common/errors.js";
import type { Player } from "../common/types.js";
import { waitFor } from "../common/waiting.js";
import { type OffscreenRender, OPEN_RENDER } from "../playback/offscreen-render.js";
import type { Resize } from "../playback/snapshot.js";
import { type ClipSettings, yieldToPage } from "./encoder.js";
import { createEncoder, evenSize } from "./formats.js";
import { refuseLive } from "./live.js";
import {
  type Background,
  checkDuration,
  checkSize,
  isVideo,
  type RecordOptions,
  readBackground,
  readOptions,
  type Settings,
} from "./options.js";
import { PolicyWatcher } from "./policy.js";
import { mixSoundtrack } from "./soundtrack.js";

export { availableFormats } from "./formats.js";
export type { Format, RecordOptions } from "./options.js";

type Recordable = Pick<Player, "snapshot" | "speed"> & { params: object };
type Opens = { [OPEN_RENDER]?(size: object, resize: Resize, signal: AbortSignal): Promise<OffscreenRender> };
type Job = Settings & Background & { signal: AbortSignal; policy: PolicyWatcher };

/** An encoder that takes longer than this over one step has stalled. */
const ENCODER_MS = 120_000;
/** The failures that a Content Security Policy can be behind. */
const BLOCKABLE = /^(source-(fetch|format|cors)|no-encoder)$/;

/** Renders a player to a file, without disturbing it. */
export async function record(player: Recordable, options?: RecordOptions): Promise<Blob> {
  const open = (player as Opens | null)?.[OPEN_RENDER];
  if (!open)
    throw failure("invalid-value", `record() needs a <mote-fx> or the player of mount(), not ${quote(player)}.`);
  const element = player as unknown as HTMLElement;
  const settings = readOptions(options);
  // It also ends whatever is still at work when the recording fails.
  const ending = new AbortController();
  const { signal } = ending;
  const stop = (): void => ending.abort(settings.signal?.reason);
  settings.signal?.addEventListener("abort", stop, { signal });
  const policy = new PolicyWatcher(signal);
  const resize: Resize = (sides) => (isVideo(settings.format) ? evenSize(checkSize(sides)) : checkSize(sides));
  let render: OffscreenRender | undefined;
  try {
    render = await open.call(player, settings, resize, signal);
    const { width, height } = render.image;
    const probe = element.isConnected ? element : document.documentElement;
    const background = readBackground(settings, render.clip?.backdrop, probe);
    if (settings.format !== "png")
      return await recordClip(player, render, { ...settings, ...background, signal, policy });
    return await waitFor(player.snapshot({ width, height, time: settings.start }), signal);
  } catch (error) {
    if (isFailure(error) && BLOCKABLE.test(error.code)) await policy.check(error);
    throw error;
  } finally {
    ending.abort();
    render?.close();
  }
}

async function recordClip(player: Recordable, render: OffscreenRender, job: Job): Promise<Blob> {
  const { format, fps, start, backdrop, alpha, signal, policy, onProgress } = job;
  const { speed } = player;
  const { width, height } = render.image;
  // An effect that loads on first use has had no parameters until now.
  const { period } = player.params as { period?: number };
  const timing = render.clip?.timing;
  const ownS = timing?.lengthS ?? (period || render.drawing.lengthS || 0);
  const duration = checkDuration(job.duration ?? (ownS / (speed || 1) || 5));
  await refuseLive(render, signal);
  const frames = Math.max(Math.round(duration * fps), 1);
  const clip: ClipSettings = { width, height, fps, frames, loops: timing?.loops ?? true, backdrop, alpha, signal };
  if (isVideo(format) && job.sound) {
    const range = { startS: start, durationS: frames / fps, speed };
    clip.soundtrack = await waitFor(mixSoundtrack(render, range, policy, signal), signal);
  }
  const encoder = await waitForEncoder(createEncoder(format, clip), signal);
  const startedMs = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    await render.drawAt(start + (frame / fps) * speed, signal);
    await waitForEncoder(encoder.add(render.image, frame), signal);
    const done = (frame + 1) / frames;
    onProgress?.(done, ((performance.now() - startedMs) / 1000) * (1 / done - 1));
    await yieldToPage(signal);
  }
  return waitForEncoder(encoder.finish(), signal);
}

function waitForEncoder<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  const fault = (what: string, cause?: unknown): MoteFxError =>
    failure("no-encoder", `The browser's encoder ${what}. Try a smaller size or another format.`, cause);
  const withCode = work.catch((cause) => {
    throw isFailure(cause) ? cause : fault(`failed (${cause})`, cause);
  });
  return waitFor(withCode, signal, { ms: ENCODER_MS, error: () => fault("stopped answering") });
}
