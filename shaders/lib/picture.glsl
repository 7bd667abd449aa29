#include "lib/pass.glsl"

// The picture is laid out beforehand on a sheet with one texel to a pixel. Its colours are premultiplied.

uniform sampler2D u_picture;
uniform vec4 u_toPicture, u_toSheet;
uniform vec4 u_area; // The part that shows: its lower left corner and size, in pixels.

// (u, v) across the whole picture, v down.
vec2 pictureUv(vec2 at) {
  return at * u_toPicture.xy + u_toPicture.zw;
}

// Clamped at the picture's edges.
vec4 picture(vec2 at, float level) {
  return textureLod(u_picture, at * u_toSheet.xy + u_toSheet.zw, level);
}

// The nearest texel of one mipmap: an eighth of the reads.
vec4 pictureTexel(vec2 at, int level) {
  vec2 size = vec2(textureSize(u_picture, 0) >> level);
  return texelFetch(u_picture, ivec2((at * u_toSheet.xy + u_toSheet.zw) * size), level);
}

// 0 in the bars beside a contained picture.
float onPicture(vec2 at) {
  return within(at, u_area);
}
