#include "lib/picture.glsl"
#include "lib/second.glsl"
#include "swarm/mote.glsl"

// A picture as flat dots, which suits words and logos.

vec4 shown(vec2 place, bool isSecond, float level) {
  vec2 at = toDrawing(place);
  return isSecond ? second(at, level) : picture(at, level) * onPicture(at);
}

// Straight, and either there or not: faint parts already have fewer particles.
vec4 dotColor(vec2 place, bool isSecond) {
  vec4 color = shown(place, isSecond, 0.);
  return vec4(color.rgb / max(color.a, .004), step(.004, color.a));
}

// `home` is from 0 to 1 across the picture's area.
vec2 placeIn(vec4 area, vec2 home) {
  return toPlace((area.xy + home * area.zw) / u_widget.xy);
}

vec4 inkAt(vec2 home) {
  return ramp(saturate(home.x * 1.1 - home.y * .4 + .15));
}

// The nearest place in a honeycomb.
vec2 inRows(vec2 place, float pitch) {
  vec2 cell = vec2(1, 1.732) * max(pitch, 1e-5), even = round(place / cell) * cell, odd = (floor(place / cell) + .5) * cell;
  return distance(even, place) < distance(odd, place) ? even : odd;
}

// `opaque` is the share of the picture that is.
Mote inPrint(vec2 home, vec4 area, float pitch, float opaque, bool isSecond) {
  // A photo has no outline to keep sharp, and the page should not show through it.
  float isPhoto = smoothstep(.6, .95, opaque);
  // Several particles share each place in the rows, so that none is left empty.
  pitch *= mix(1., 2.2, order);
  vec2 place = placeIn(area, home);
  place = mix(place, inRows(place, pitch), order);
  vec4 own = dotColor(place, isSecond), color = mix(own, inkAt(home) * vec4(1, 1, 1, own.a), tint);
  float thickness = shown(place, isSecond, max(log2(unitPx() * .028), 3.2)).a;
  float freedom = mix(.25, 1.25, smoothstep(.22, .75, thickness)) * mix(1., .5, isPhoto);
  return Mote(vec3(place, 0), color, pitch * mix(1., 1.5, isPhoto), freedom, Piece(place, own.rgb, 0., isSecond));
}
