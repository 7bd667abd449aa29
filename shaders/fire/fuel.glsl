#include "lib/place.glsl"

// What burns.

// The picture is words or a logo, with a clear background. Each main() sets it.
bool isCutOut;

bool isShape() {
  return from_shape && textureSize(inputImage, 0) != ivec2(1) || from_auto && isCutOut;
}

bool isEdge() {
  return !isShape() && !from_ring;
}

// A shape has no logs, but burns as they do.
bool isWood() {
  return !PLAIN && logs > 0.;
}

bool hasLogs() {
  return isWood() && isEdge();
}

float bedWidth() {
  return breadth * u_widget.z;
}

float logRadius() {
  return logs * .11 * min(bedWidth() * 1.2, 1.);
}

float floorLevel() {
  return .055 - u_widget.w * .5;
}

float tall() {
  return isEdge() ? size : size * .5;
}

// Along the bottom edge: 1 in the middle of the fire, and 0 beside it.
float bedAt(float across) {
  return mix(saturate(1. - pow(abs(across) / (bedWidth() * .65), 1.6)), 1., smoothstep(.8, 1., breadth));
}

float ringRadius() {
  return breadth * .5;
}

float ringAt(vec2 place, float width) {
  return bump(vec2(length(place + vec2(0, .06)) - ringRadius(), 0), width);
}

// How much fuel there is within `blur` of a place. Of a photo, it is the highlights that burn.
float shapeAt(vec2 place, float blur) {
  if (from_ring) return ringAt(place, blur + .016);
  vec4 picture = textureLod(inputImage, coordOf(place), log2(blur * min(u_widget.x, u_widget.y)));
  return isCutOut ? picture.a : smoothstep(.6, 1., luma(picture.rgb));
}
