/** H.264's levels, in tenths, each with its most macroblocks a second and a frame, and its most megabits a second. */
const LEVELS = [
  [31, 108_000, 3600, 14],
  [32, 216_000, 5120, 20],
  [40, 245_760, 8192, 20],
  [41, 245_760, 8192, 50],
  [42, 522_240, 8704, 50],
  [50, 589_824, 22_080, 135],
  [51, 983_040, 36_864, 240],
  [52, 2_073_600, 36_864, 240],
  [60, 4_177_920, 139_264, 240],
] as const;

/** The lowest that allows such a video. A player may refuse a file that claims too low a one. */
export function avcLevel(width: number, height: number, fps: number, bitrate: number): number | undefined {
  const columns = Math.ceil(width / 16);
  const rows = Math.ceil(height / 16);
  // A frame may also be at most about three times as long as a square one of the level's size.
  const blocks = Math.max(columns * rows, Math.max(columns, rows) ** 2 / 8);
  return LEVELS.find(
    ([, perSecond, perFrame, megabits]) =>
      columns * rows * fps <= perSecond && blocks <= perFrame && bitrate <= megabits * 1e6,
  )?.[0];
}
