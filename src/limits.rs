//! How large things may be. A seek, a glide or a hold past its limit is clamped, and anything else is an error.

/// Over the bottom effect.
pub const MAX_LAYERS: usize = 8;
/// In seconds: about three years, where a double still resolves well under a microsecond.
pub const MAX_TIME_S: f64 = 1e8;
/// The longest glide or hold, and the latest keyframe, in seconds.
pub const MAX_DURATION_S: f64 = 3600.0;
/// The pieces of one call of the script's `burst()`. More are left out.
pub const MAX_BURST_PIECES: usize = 20_000;
/// In one layer.
pub const MAX_KEYFRAMES: usize = 1000;
/// In a sequence.
pub const MAX_STEPS: usize = 1000;
/// Of a picture that is given.
pub const MAX_PICTURE_MEGAPIXELS: usize = 268;
/// Of a snapshot, in pixels.
pub const MAX_SNAPSHOT_SIDE: usize = 8192;
/// Of a snapshot.
pub const MAX_SNAPSHOT_MEGAPIXELS: usize = 36;
/// Of a shader's text.
pub const MAX_SHADER_BYTES: usize = 500_000;
/// The pictures and inputs of sound that one shader may import.
pub const MAX_IMPORTS: usize = 6;
/// Of a picture that a shader imports, in pixels.
pub const MAX_IMPORTED_SIDE: usize = 4096;
