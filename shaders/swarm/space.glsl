#include "lib/field.glsl"
#include "lib/homes.glsl"

// Lengths are in units of the side of a square as large as the widget, so that a line of text has room to move in.
// Places are from its middle. The field's lower rows hold how far the pointer has pushed, and the rest hold noise.

uniform vec4 u_box; // The widget's own box: its lower left corner and size, in pixels.
uniform vec4 u_clock; // xy: how far the noise has travelled. z: how far the cloud has turned.

const float PUSH_ROWS = 2. / 3.;

float unitPx() {
  return sqrt(u_box.z * u_box.w);
}

vec2 toPlace(vec2 at) {
  return (at - .5) * u_widget.xy / unitPx();
}

vec2 toDrawing(vec2 place) {
  return .5 + place * unitPx() / u_widget.xy;
}
