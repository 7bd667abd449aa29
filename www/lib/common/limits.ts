// docs/limits.md states these, and those that the engine holds.

export const MAX_FILE_MB = 256;
export const MAX_PICTURE_MEGAPIXELS = 268;
export const MAX_SNAPSHOT_SIDE = 8192;
export const MAX_SNAPSHOT_MEGAPIXELS = 36;
/** About three years; a double still resolves well under a microsecond there. */
export const MAX_TIME_S = 1e8;
export const MAX_LAYERS = 8;
