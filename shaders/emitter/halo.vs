#include "emitter/life.glsl"
#include "lib/sprite.glsl"

// The light that particles throw on the air. One in every few carries it for its neighbours.

uniform vec4 u_parts; // x: one in how many, which is a power of 2. y: how strong each is.
out vec4 v_ink;
out vec2 v_at;

void main() {
  int stride = int(u_parts.x), first = spriteIndex() * stride;
  // It is chosen by its number, so that the same one carries it from frame to frame.
  Particle it = particleAt(first + (-birthOf(first).serial & stride - 1));
  vec2 px = placeAt(it, it.age);
  vec4 color = paintOf(it);
  float halfSide = (.085 + size * 1.2) * unitPx(), spent = spentOf(it);
  float strength = overLife(sizeStart, sizeMiddle, sizeEnd, spent) * smoothstep(0., .08, spent) * (1. - spent * spent);
  v_at = quadCorner();
  v_ink = vec4(color.rgb, 1) * color.a * opacityOf(it) * saturate(glow * strength * u_parts.y);
  gl_Position = vec4((px + v_at * halfSide) / u_target.xy * 2. - 1., 0, 1);
  if (!isAlive(it)) hideSprite();
}
