//! What a frame is given besides parameters: its size, the outline, the pointer, and what is known of its sources.

pub mod cloud;
pub mod outline;
pub mod pairing;
pub mod pointer;
pub mod sources;
pub mod viewport;
