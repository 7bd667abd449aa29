// Even noise of half an eight-bit step either way, which hides banding in gradients.
float dither() {
  return (fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))) - .5) / 256.;
}
