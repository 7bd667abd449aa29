uniform sampler2D u_sprites;
in vec4 v_ink;
in vec2 v_texel;
out vec4 color;

void main() {
  // The nearest mipmap alone would be soft.
  color = texture(u_sprites, v_texel, -.6) * v_ink;
}
