// Turns a frame into what ImageData holds: rows from the top, and straight alpha.

uniform sampler2D u_frame;
out vec4 color;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  color = texelFetch(u_frame, ivec2(at.x, textureSize(u_frame, 0).y - 1 - at.y), 0);
  color.rgb /= max(color.a, .001);
}
