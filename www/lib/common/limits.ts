// docs/limits.md states these. The engine's own are in src/limits.rs, and come from there by generated/constants.ts.

export const MAX_FILE_MB = 256;
/** The pictures that a widget's shaders may import between them. */
export const MAX_WIDGET_IMPORTS = 24;
/** A decoded minute of stereo takes 23 MB while it is read. */
export const MAX_SOUND_S = 900;
/** Each word of `text` is measured where the browser has put it. */
export const MAX_TEXT_LENGTH = 10_000;
