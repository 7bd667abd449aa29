#include "lib/pass.glsl"

// The picture is laid out beforehand in a texture with one texel to a pixel. Its colours are premultiplied.

uniform sampler2D u_picture;
uniform vec4 u_toPicture, u_toCrop;
uniform vec4 u_area; // The part that shows: its lower left corner and size, in pixels.

// (u, v) across the whole picture, v down.
vec2 pictureUv(vec2 at) {
  return at * u_toPicture.xy + u_toPicture.zw;
}

// Clamped at the picture's edges. The layers beneath may be brighter than white, but never more than opaque.
vec4 pictureThrough(sampler2D image, vec2 at, float level) {
  return min(textureLod(image, at * u_toCrop.xy + u_toCrop.zw, level), vec4(9, 9, 9, 1));
}

vec4 picture(vec2 at, float level) {
  return pictureThrough(u_picture, at, level);
}

// The nearest texel of one mipmap: an eighth of the reads.
vec4 pictureTexel(vec2 at, int level) {
  vec2 texels = vec2(textureSize(u_picture, 0) >> level);
  return min(texelFetch(u_picture, ivec2((at * u_toCrop.xy + u_toCrop.zw) * texels), level), vec4(9, 9, 9, 1));
}

// 0 in the bars beside a contained picture.
float onPicture(vec2 at) {
  return within(at, u_area);
}
