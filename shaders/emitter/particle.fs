#include "emitter/glint.glsl"

in vec4 v_ink, v_frame;
in vec2 v_centre;
in float v_kind;
out vec4 color;

vec4 whitened(float amount) {
  return vec4(mix(v_ink.rgb, v_ink.aaa, amount), v_ink.a);
}

vec4 ember(vec2 at) {
  float square = dot(at, at), halo = saturate(1. - sqrt(square)), core = exp(-square * 16.);
  return whitened(.45 * core * core * core) * saturate(1.5 * core + .42 * halo * halo);
}

// A hot head, a tail that thins and fades, and a glow round both.
vec4 spark(vec2 px) {
  float head = saturate(.5 + .5 * px.x / v_frame.z), width = v_frame.w * mix(.35, 1., head);
  float fromLine = length(vec2(max(abs(px.x) - v_frame.z + v_frame.w, 0.), px.y)), halo = saturate(1. - fromLine / (v_frame.w * 4.));
  float cover = max(saturate(.5 + width - fromLine), .3 * halo * halo) * mix(.15, 1., head);
  return whitened(.55 * head * head * saturate(1. - fromLine / width)) * cover;
}

// Five points, folded into one half of one.
vec4 star(vec2 at) {
  float wedge = TAU / 5., angle = abs(mod(atan(at.x, at.y + 1e-6) + wedge * .5, wedge) - wedge * .5);
  vec2 folded = heading(angle) * length(at), tip = vec2(1, 0);
  float side = dot(folded - tip, -leftOf(normalize(heading(wedge * .5) * .5 - tip)));
  return whitened(.4 * saturate(1. - length(at) * 1.6)) * saturate(.5 - max(side, length(at) - .92) * v_frame.z);
}

vec4 confetti(vec2 px) {
  vec2 cover = clamp(.5 - abs(px) + v_frame.zw, 0., 1.);
  return v_ink * (v_kind > .5 ? saturate(.5 - (length(px / v_frame.zw) - 1.) * v_frame.w) : cover.x * cover.y);
}

// Each half is a lobe, and a wider circle that runs from there to the tip. It is lit as a balloon is.
vec4 heart(vec2 at) {
  const vec2 LOBE = vec2(.45, .33), FLANK = vec2(-1.05, 1.05);
  vec2 folded = vec2(abs(at.x), at.y);
  bool isFlank = dot(folded - LOBE, leftOf(LOBE - FLANK)) < 0. && folded.y < LOBE.y;
  float outside = isFlank ? distance(folded, FLANK) - distance(LOBE, FLANK) - .53 : distance(folded, LOBE) - .53;
  vec2 gleam = mat2(.75, -.66, .66, .75) * (at - vec2(-.52, .52)) * vec2(4, 7.5);
  vec4 ink = whitened(.22 * saturate(at.y * .8 - at.x * .4 + .2) + .6 * exp(-dot(gleam, gleam)));
  ink.rgb *= 1. - .2 * smoothstep(-.45, .1, outside) * saturate(.5 + at.x * .4 - at.y * .6);
  return ink * saturate(.5 - outside * v_frame.z);
}

// Narrow at the stem and notched at the tip. It is cupped, so one half is in shade as it rolls.
vec4 petal(vec2 at) {
  at.x -= v_kind * .45 * (at.y * at.y - .4);
  float width = .72 * sqrt(saturate(1. - at.y * at.y)) * (.8 + .38 * at.y - .18 * at.y * at.y);
  float notch = (at.y - .76 - abs(at.x) * 1.5) * .55;
  float cover = saturate(.5 - (abs(at.x) - width) * v_frame.z * .8) * saturate(.5 - notch * v_frame.w) * saturate((1. - abs(at.y)) * v_frame.w);
  float across = at.x / max(width, .1), vein = exp(-at.x * at.x * 260.) * saturate(.5 - at.y) * .07;
  vec4 ink = whitened(saturate(.22 + .3 * at.y + .16 * across * v_kind + .1 * across * across));
  ink.rgb *= 1. - (vein + .22 * smoothstep(0., 1., -at.y) + .1 * saturate(-across * v_kind)) * vec3(.35, 1.25, .8);
  return ink * cover;
}

void main() {
  vec2 offset = gl_FragCoord.xy - v_centre, px = vec2(dot(offset, v_frame.xy), dot(offset, leftOf(v_frame.xy)));
  vec2 at = px / v_frame.zw;
  if (shape_glow) color = ember(at);
  else if (shape_spark) color = spark(px);
  else if (shape_glint) color = glint(v_ink, at, 1. / v_frame.z);
  else if (shape_star) color = star(at);
  else if (shape_confetti) color = confetti(px);
  else if (shape_heart) color = heart(at);
  else color = petal(at);
}
