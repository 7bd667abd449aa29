#include "emitter/life.glsl"
#include "lib/sprite.glsl"

out vec4 v_ink;
out vec4 v_frame; // xy: its own x axis. zw: its half-size in pixels.
out float v_kind; // Of confetti, above 0 for a dot. Of a petal, how it curls.

// A spark is as long as the way that it goes in this many seconds.
const float EXPOSURE_S = .06;

void main() {
  Particle it = particleAt(spriteIndex());
  vec2 px = placeAt(it, it.age), halfSize = vec2(radiusOf(it, variety));
  vec4 color = paintOf(it);
  color.a *= opacityOf(it) * edgeFade(px);
  float angle = angleOf(it), margin = 1.;
  v_kind = 0.;

  if (shape_confetti) {
    float tumble = cos(it.age * mix(5., 13., it.traits.w) * flutter + it.luck.z * TAU * saturate(flutter)), kind = fract(it.traits.y * 31.);
    v_kind = float(kind < .2);
    halfSize *= kind < .2 ? vec2(.7) : kind > .85 ? vec2(1.7, .32) : vec2(1, .6);
    halfSize.y *= max(abs(tumble), .08);
    // Its two sides catch the light in turn.
    color.rgb = mix(color.rgb * (.92 + .08 * tumble), vec3(1), .3 * pow(max(tumble, 0.), 12.));
  } else if (shape_petal) {
    vec2 tumble = it.age * mix(vec2(1.2, .7), vec2(3, 1.8), it.luck.yz) * flutter + it.luck.zw * TAU;
    halfSize *= mix(vec2(.22, .6), vec2(1), abs(cos(tumble)));
    v_kind = sin(tumble.x);
  } else if (shape_heart) {
    // It leans into its sway.
    angle += (it.traits.y - .5) * .5 - cos(it.age * mix(3., 6., it.traits.z) * .45 + it.traits.y * TAU) * .4 * flutter;
  }

  vec2 axis = shape_glow ? vec2(1, 0) : heading(angle);
  if (shape_spark) {
    vec2 before = placeAt(it, it.age < 0. ? it.age - EXPOSURE_S : max(it.age - EXPOSURE_S, 0.));
    axis = normalize(px - before + 1e-4);
    halfSize.x += distance(px, before) * .5;
    px = (px + before) * .5;
    margin += max(halfSize.y, .5) * 3.;
  }
  // Under a pixel, it gets fainter instead of smaller.
  v_frame = vec4(axis, max(halfSize, shape_glow || shape_glint ? 1.5 : .5));
  v_ink = vec4(color.rgb, 1) * color.a * halfSize.y / v_frame.w;
  placeSprite(px, axis * (v_frame.z + margin), leftOf(axis) * (v_frame.w + margin));
  if (!isAlive(it)) hideSprite();
}
