#include "bounce/satin.glsl"
#include "bounce/crowd.glsl"

// A lacquered ball in a studio, among others. Light is summed as it is in nature, where colours are squared.

uniform sampler2D u_crowd;
out vec4 color;

const vec3 KEY = vec3(-.45, .6, .66);

// The other balls, at a place in radii from this one's centre. Alpha is 1 inside one, and .5 at its edge.
vec4 othersAt(vec2 q) {
  vec4 crowd = textureLod(u_crowd, (v_centre + q * v_frame.z) / u_target.xy, 0.);
  return max(crowd - v_color * presenceAt(length(q)), 0.) * 3.;
}

// A soft box with round corners, seen along a ray.
float lampAt(vec3 ray, vec3 towards, vec2 halfSize, float blur) {
  vec3 across = normalize(vec3(towards.z, 0, -towards.x));
  vec2 at = vec2(dot(ray, across), dot(ray, cross(towards, across))) / max(dot(ray, towards), .01);
  return (1. - smoothstep(-blur, blur, length(max(abs(at) - halfSize, 0.)) - .14)) * saturate(.8 + at.y * .9) * step(0., dot(ray, towards));
}

vec4 lacquered(vec2 q) {
  vec3 normal = normalize(vec3(q, sqrt(saturate(1. - dot(q, q))))), ray = reflect(vec3(0, 0, -1), normal);
  vec3 ink = v_color.rgb / max(v_color.a, 1e-4), albedo = ink * ink;
  float rim = 1. - normal.z, blur = .02 + 2.5 / v_frame.z;
  vec4 beside = othersAt(q * 1.2);
  float open = exp(-beside.a * rim * 3.6), direct = pow(saturate(dot(normal, KEY) * .82 + .18), 2.) * mix(open, 1., .3);
  // Shade deepens a colour and cools it, where less light alone would turn it grey.
  vec3 light = albedo * (direct * 1.05 + (.25 + .75 * albedo) * vec3(.19, .15, .25) * (.15 + .85 * open));
  light += ink * beside.rgb * beside.rgb * rim * .1;
  // Light that has gone through the ball comes out on its far side.
  light += (albedo + .03) * ink * .55 * smoothstep(.1, 1., dot(q, vec2(.55, -.8))) * open;
  // A ray that leaves sideways meets a neighbour, whose upper side is lit.
  vec4 met = othersAt(q + ray.xy * .7);
  vec3 neighbour = met.rgb / (met.a + 1e-3);
  float hidden = smoothstep(.3, .55, met.a * (1. - ray.z * ray.z));
  vec3 room = vec3(.05 + 1.1 * smoothstep(.1, .9, ray.y)) + lampAt(ray, vec3(.9, .1, -.42), vec2(.02, .6), blur * 3.) * vec3(2.4, 2.6, 3.6);
  room = mix(room, neighbour * neighbour * saturate(.75 + ray.z - .5 * ray.y) * 1.1, hidden);
  room += lampAt(ray, KEY, vec2(.2, .15), blur) * 26. + pow(saturate(dot(ray, KEY)), 9.) * 2.5 * (.4 + ink);
  light = mix(light, room, .04 + .45 * rim * rim * rim);
  // Light is eased into white, so that a pale ball keeps its highlight.
  return vec4(sqrt(min(tanh(light * 1.25) * 1.06, 1.)), 1) * v_color.a;
}

void main() {
  vec2 q = (gl_FragCoord.xy - v_centre) / v_frame.z;
  float cover = saturate(.5 - (length(q) - 1.) * v_frame.z);
  color = shadowAt(q);
  if (cover > 0.) color = mix(color, mix(shade(q), lacquered(q), gloss), cover);
}
