// For a frame that can have no photo in relief, and so need not pay for one.
const bool HAS_RELIEF = false;
#include "swarm/particle.glsl"
