#include "lib/pass.glsl"

// Even noise of half an eight-bit step either way, which hides banding in gradients. A target of floats needs none.
float dither() {
  return (fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))) - .5) * u_seed.y;
}

// Less of it, so that a colour that came in eight bits goes out the same, though a half float has rounded it down.
float gentleDither() {
  return dither() * .7;
}
