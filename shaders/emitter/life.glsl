#include "emitter/flight.glsl"
#include "emitter/margin.glsl"
#include "lib/palette.glsl"

// A particle's size and colour as it ages.

// Two parabolas that meet smoothly at the middle, and overshoot nothing. The playground's editor draws the same.
float overLife(float start, float between, float end, float spent) {
  float before = (between - start) / middle, after = (end - between) / (1. - middle);
  float slope = before * after > 0. ? sign(before) * min(abs(before), abs(after)) : 0.;
  float since = spent - middle;
  return between + since * (slope + since * (since < 0. ? (slope - before) / middle : (after - slope) / (1. - middle)));
}

// The share of its life that has gone. A rocket's stars are at their start while it climbs.
float spentOf(Particle it) {
  return saturate(it.age / it.life);
}

// A few of a shell's stars are the rocket that it climbs as.
bool isAlive(Particle it) {
  return it.age < it.life && (it.age >= 0. || hasRockets() && it.traits.z < .025);
}

// In pixels of the target. The more they vary, the fewer are large.
float radiusOf(Particle it, float varied) {
  float own = mix(1. - varied, 1., pow(it.traits.w, 1. + 3. * varied * varied * varied));
  return size * own * overLife(sizeStart, sizeMiddle, sizeEnd, spentOf(it)) * unitPx();
}

// From 0 to 1, to choose among things by. It shares them out evenly, however few particles there are.
float turnOf(Particle it) {
  return float(uint(it.birth.serial) * 0x6a09e667u >> 8) / 16777216.;
}

// With straight alpha, and not yet faded.
vec4 paintOf(Particle it) {
  if (paint_age) return ramp(spentOf(it));
  if (paint_source && u_area.z > 0.) {
    vec4 found = picture((u_box.xy + it.pad * u_batch.x) / u_widget.xy, 0.);
    return vec4(found.rgb / max(found.a, .001), 1);
  }
  return paint_burst ? colorAt(mod(float(it.birth.group & 0xfffff) + .5, ceil(PALETTE_LENGTH)) - .5) : pick(turnOf(it));
}

float opacityOf(Particle it) {
  float spent = spentOf(it), shimmer = .5 + .5 * sin(it.age * mix(7., 17., it.traits.z) + it.traits.y * 99.);
  return saturate(overLife(opacityStart, opacityMiddle, opacityEnd, spent)) * (1. - twinkle * shimmer * smoothstep(0., .5, spent));
}

// How far it has turned. Things with a right way up stay near that unless they spin.
float angleOf(Particle it) {
  return it.traits.y * TAU * saturate(spin) + it.age * (it.traits.z - .5) * 2. * spin;
}
