#include "lib/pass.glsl"

// The picture is laid out beforehand on a sheet with one texel to a pixel. Its colours are premultiplied.

uniform sampler2D u_picture;
uniform vec4 u_toPicture, u_toSheet;

// (u, v) across the whole picture, v down.
vec2 pictureUv(vec2 at) {
  return at * u_toPicture.xy + u_toPicture.zw;
}

// Clamped at the picture's edges.
vec4 picture(vec2 at, float level) {
  return textureLod(u_picture, at * u_toSheet.xy + u_toSheet.zw, level);
}

// 0 in the bars beside a contained picture.
float onPicture(vec2 at) {
  vec2 inside = step(abs(pictureUv(at) - .5), vec2(.5));
  return inside.x * inside.y;
}
