#include "lib/hash.glsl"
#include "lib/homes.glsl"
#include "lib/outline.glsl"
#include "lib/picture.glsl"

// When and where a particle was born. Places are in units, from the lower left corner of the box.

uniform sampler2D u_homes;
uniform vec4 u_oldest[4]; // A span, as src/effects/emitter/births.rs writes it. The table's second row has the later ones.
uniform vec4 u_box; // Its lower left corner and size, in pixels.
uniform vec4 u_batch; // x: a unit in pixels. y: a CSS pixel. z: the outline's row. w: how many later spans there are.
uniform vec4 u_wander; // xy: the phases across and down. zw: their rates.

struct Birth {
  int group, serial;
  float age;
  vec4 pose; // xy: the emitter's place across the box. z: its direction. w: its launch.
  bool isShot;
};

// In pixels of the target.
float unitPx() {
  return u_batch.x * u_target.x / u_widget.x;
}

vec2 boxSize() {
  return u_box.zw / u_batch.x;
}

vec4 spanTexel(int span, int nth) {
  return texelFetch(u_table, ivec2(span * 4 + nth, 1), 0);
}

Birth birthOf(int index) {
  vec4 counts = u_oldest[0], times = u_oldest[1], first = u_oldest[2], last = u_oldest[3];
  if (!PLAIN && u_batch.w > 0.) {
    int span = -1;
    for (int stride = 256; stride > 0; stride >>= 1) {
      if (span + stride < int(u_batch.w) && int(spanTexel(span + stride, 0).x) >> 1 <= index) span += stride;
    }
    if (span >= 0) {
      counts = spanTexel(span, 0);
      times = spanTexel(span, 1);
      first = spanTexel(span, 2);
      last = spanTexel(span, 3);
    }
  }
  // Floats are exact here, and integer division is slow.
  float nth = float(index) - floor(counts.x * .5), later = floor((nth + .5) / counts.z);
  float group = counts.y + later;
  group -= floor((group + .5) / counts.w) * counts.w;
  int serial = int(group) * int(counts.z) + int(nth - later * counts.z);
  vec4 pose = mix(first, last, saturate(times.z + later * times.w));
  return Birth(int(group), serial, times.x - later * times.y, pose, fract(counts.x * .5) > .25);
}

// xy: where the one with this number starts. zw: the outward normal there, if there is one.
vec4 siteOf(Birth birth, int number) {
  vec2 even = evenPoint(number + int(u_seed.x)), at = birth.pose.xy;
  float along = float(uint(number + int(u_seed.x)) * 0x9e3779b9u >> 8) / 16777216.;
  if (from_outline) {
    vec4 edge = outlineAt(along, int(u_batch.z));
    return vec4(edge.xy * u_batch.y / u_batch.x, edge.zw);
  }
  if (from_source) {
    // With no source, all of the box is.
    vec2 home = u_area.xy + storedHome(u_homes, 1 + ((number + int(u_seed.x)) & 32767)) * u_area.zw;
    return vec4(u_area.z > 0. ? (home - u_box.xy) / u_batch.x : even * boxSize(), 0, 0);
  }
  if (!PLAIN && !from_pointer) at += sin(u_wander.xy - u_wander.zw * birth.age) * wander * vec2(.5, .4);
  if (from_line) at.x += (along - .5) * breadth;
  if (from_area) at += (fract(even + random4(number, 2).xy * .15) - .5) * vec2(breadth, reach);
  vec2 normal = from_ring ? heading(along * TAU) : vec2(0);
  return vec4(at * boxSize() + normal * radius, normal);
}
