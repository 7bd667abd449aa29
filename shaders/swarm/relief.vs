const bool HAS_RELIEF = true;
#include "swarm/particle.glsl"
