#include "orb/camera.glsl"

in vec2 v_centre;
out vec4 color;

void main() {
  float radius = max(sphereRadiusPx(u_ball.x), .001);
  vec2 q = (gl_FragCoord.xy - v_centre) / radius;
  vec3 normal = vec3(q, sqrt(saturate(1. - dot(q, q))));
  float lit = .35 + .65 * saturate(dot(normal, vec3(-.4, .5, .77)));
  color = vec4(glass.rgb * lit, 1) * glass.a * saturate((1. - length(q)) * radius + .5) * saturate(radius);
}
