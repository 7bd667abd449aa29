//! The public player on real pixels, through EGL. Mesa's llvmpipe is enough.

mod bad_input;
mod beam;
mod claims;
mod confined;
mod dots;
mod emitter;
mod explode;
mod image;
mod input;
mod layers;
mod looks;
mod palette;
mod parts;
mod references;
mod resources;
mod rig;
mod shaders;
mod sources;
mod swarm;
mod sweeps;
mod target;
mod time;
