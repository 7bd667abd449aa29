/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
  "SPILLS": true,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true, "MIPMAPS": true },
    { "NAME": "through", "TYPE": "long", "OPTIONS": ["highlights", "gaps", "air"],
      "DESCRIPTION": "With a picture, light streams from its bright parts, from behind it through its gaps, or across it. A photo has no gaps, so there the light is behind its brightest part, and `x` and `y` move it from there." },
    { "NAME": "density", "TYPE": "float", "DEFAULT": 0.45, "MIN": 0, "MAX": 1, "DESCRIPTION": "From a few broad shafts to many fine ones." },
    { "NAME": "reach", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0.05, "MAX": 1, "DESCRIPTION": "How far the light carries." },
    { "NAME": "brightness", "TYPE": "float", "DEFAULT": 1, "MIN": 0.1, "MAX": 3, "DESCRIPTION": "How bright it is." },
    { "NAME": "mist", "TYPE": "float", "DEFAULT": 0.55, "MIN": 0, "MAX": 1, "DESCRIPTION": "Smoke that drifts through the shafts." },
    { "NAME": "dust", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1, "DESCRIPTION": "Motes that shine as they cross a shaft." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast it all moves. At 0 it is still, and costs nothing." },
    { "NAME": "x", "TYPE": "float", "DEFAULT": 0.5, "MIN": -0.5, "MAX": 1.5, "GROUP": "Place", "DESCRIPTION": "Where the light is, from the left." },
    { "NAME": "y", "TYPE": "float", "DEFAULT": -0.08, "MIN": -0.5, "MAX": 1.5, "GROUP": "Place", "DESCRIPTION": "Where the light is, from the top." },
    { "NAME": "spread", "TYPE": "float", "DEFAULT": 170, "MIN": 10, "MAX": 360, "GROUP": "Place",
      "DESCRIPTION": "The angle of its fan, in degrees. It faces the centre." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#ffc08a", "DESCRIPTION": "The colour of the light itself, and of the finest shafts." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#b04dff", "DESCRIPTION": "The second colour." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#1f5cff", "DESCRIPTION": "The colour of the broadest shafts, which carry furthest." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#04040f", "DESCRIPTION": "The colour behind the light." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback",
      "DESCRIPTION": "How far the light follows the pointer. At 2 it goes all the way." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "PLAIN": "$PICTURE",
  "CLOCKS": [{ "NAME": "flow", "RATE": "$drift * 0.3" }, { "NAME": "motes", "RATE": "$drift * 0.4" }],
  "FADES": "$drift * 1.3 * sqrt($brightness) * (1 + $mist) / (1 - ceil($dust))",
  "USEFUL_SIDE": "(1 - $PICTURE) * (540 + 360 * ceil($dust))",
  "REACH": { "air": "$PICTURE / (1 - $PICTURE)", "shafts": 0.03 },
  "PASSES": [
    { "TARGET": "fan", "HALF": true, "WIDTH": 2048, "HEIGHT": 1 },
    { "TARGET": "air", "HALF": true, "SIDE": 200 },
    { "TARGET": "shafts", "HALF": true, "SIDE": 400 },
    {},
    { "DRAW": "quads", "COUNT": "$dust * 500 * min(max($WIDTH / $HEIGHT, $HEIGHT / $WIDTH), 6)", "BLEND": "over" }
  ],
  "PRESETS": {
    "window": { "x": 0.02, "y": -0.2, "spread": 62, "density": 0.6, "reach": 0.9, "brightness": 1.2, "mist": 0.7, "dust": 1, "color1": "#ffe2ad", "color2": "#ffa63d", "color3": "#b8561a", "background": "#0b0603" },
    "deep": { "x": 0.62, "y": -0.4, "spread": 130, "density": 0.8, "reach": 0.8, "brightness": 1.3, "mist": 0.3, "drift": 0.55, "color1": "#c9fff2", "color2": "#14c2d6", "color3": "#0a5cc7", "background": "#01102b" },
    "dawn": { "y": 1.04, "spread": 220, "density": 0.35, "reach": 0.5, "mist": 0.5, "dust": 0.3, "color1": "#ffc46b", "color2": "#ff4f6e", "color3": "#5a2bd6", "background": "#08021a" },
    "spotlight": { "y": -0.15, "spread": 58, "density": 0.25, "reach": 0.9, "mist": 0.6, "color1": "#ffffff", "color2": "#9db8ff", "color3": "#5a6bb8", "background": "#020205" },
    "eclipse": { "through": "gaps", "y": 0.5, "spread": 360, "density": 0.2, "reach": 0.4, "brightness": 1.5, "mist": 0.6, "pointer": 1.4, "color1": "#fff0d6", "color2": "#2bb8ff", "color3": "#2b3dff", "background": "#02030a" },
    "title": { "y": 0.5, "spread": 360, "density": 0.7, "reach": 0.45, "brightness": 0.6, "mist": 0.3, "color1": "#ffd9f0", "color2": "#ff2e88", "color3": "#6a1fff", "background": "#05010d" },
    "morning": { "x": 0.9, "y": -0.14, "spread": 150, "density": 0.55, "reach": 0.8, "brightness": 1.4, "mist": 0.4, "dust": 0.6, "color1": "#fff7e6", "color2": "#fffdf5", "color3": "#ffffff", "background": "#8fbcf7" }
  }
}*/

// Shafts are air that is lit in some directions from a light, and shadowed in others. With nothing in the way, the
// shadows are noise over the angle, which is one row of texels. Behind a picture, a pixel gets the mean of what shines on
// the line from it to the light: twelve long steps in one small buffer, then twelve short ones between them.
//
// Scattering is not traced. Light falls off with distance, and is multiplied by the mist where it lands.

#include "lib/ground.glsl"
#include "lib/inks.glsl"
#include "lib/light.glsl"
#include "lib/noise.glsl"
#include "lib/smooth.glsl"

in vec4 mote; // rgb: its light. a: how soft its edge is.
in float exposure, solid;
in vec2 shift;

const float STEPS = 12., FADE = .8;

vec2 lamp() {
  return placeOf(mix(vec2(x, 1. - y) + shift, POINTER.xy, POINTER.z * pointer * pointer * .25));
}

float beams(vec2 way, float fineness, int channel) {
  vec2 p = way * fineness * mix(.5, 2.4, density) + vec2(flow.y, 3.3);
  float noise = simplex(vec3(p, flow.x), channel).w + .45 * simplex(vec3(p * 3., flow.x * 2.), channel + 3).w;
  return pow(smoothstep(-.7, 1.25, noise), 2.);
}

// One shaft of each colour, for a direction.
vec4 fanned() {
  vec2 way = heading((isf_FragNormCoord.x - .5) * TAU);
  return vec4(beams(way, 4.2, 0), beams(way, 2.6, 1), beams(way, 1.5, 2), 1);
}

// Light comes through a photo as through stained glass, where it is lighter than its surroundings.
vec3 transmitted(vec2 place, float level) {
  vec3 pane = textureLod(inputImage, coordOf(place), level).rgb, around = textureLod(inputImage, coordOf(place), level + 5.).rgb;
  return mix(pane / (peak(pane) + .01), vec3(1), .3) * smoothstep(0., .3, peak(pane) - peak(around));
}

// What leaves the plane of the picture here. Behind a shape, the lamp shows most just beside its outline.
vec3 shining(vec2 place, float level) {
  vec4 picture = textureLod(inputImage, coordOf(place), level);
  vec2 inside = step(abs(place), u_widget.zw * .5);
  if (through_gaps) picture.rgb = vec3((1. - picture.a) * saturate(textureLod(inputImage, coordOf(place), level + 2.5).a * 3.));
  vec3 light = picture.rgb * pow(smoothstep(.25, 1., luma(picture.rgb) * .6 + peak(picture.rgb) * .4), 2.);
  if (solid > 0.) light = mix(light, transmitted(place, level), solid);
  return light * inside.x * inside.y;
}

// A place that is so many long steps nearer to the light. Each takes the same share of what is left.
vec2 nearer(vec2 place, float steps) {
  return mix(lamp(), place, exp(-steps / STEPS * (.4 + 1.6 * reach)));
}

bool isBlocked() {
  return !PLAIN && hasPicture() && !through_air;
}

// rgb: the long steps. a: the mist.
vec4 aired() {
  vec2 place = placeOf(isf_FragNormCoord);
  vec4 swirl = simplex(vec3(place * 1.5 + vec2(flow.x, 0), flow.y + 1.3), 6);
  float wisps = simplex(vec3(place * 3.6 + leftOf(swirl.xy) * .16 + vec2(0, flow.y), flow.x), 7).w;
  vec3 sum = vec3(0);
  if (isBlocked()) {
    float level = log2(min(u_widget.x, u_widget.y) * pixel());
    for (float along = 0.; along < STEPS; along++) sum += shining(nearer(place, along), level) * pow(FADE, along);
  }
  return vec4(sqrt(sum * (1. - FADE)), .5 + .3 * swirl.w + .2 * wisps);
}

// rgb: packed light. a: the shadow between the shafts, without which they would be lost on a bright photo.
vec4 shafted() {
  vec2 place = placeOf(isf_FragNormCoord), away = place - lamp();
  float far = length(away) + 1e-4, range = (.15 + 1.1 * reach) * sqrt(length(u_widget.zw) / 1.9);
  vec3 shares = textureLod(fan, vec2(atan(away.y, away.x + 1e-6) / TAU + .5, .5), 0.).rgb;
  // Close to the light, shafts are finer than a pixel.
  shares = mix(vec3(.25), shares, smoothstep(0., .12, far));
  float smoke = mix(1., 2.6 * pow(max(IMG_THIS_PIXEL(air).a, 0.), 1.5), mist * smoothstep(0., .5, far));
  vec2 facing = -normalize(placeOf(vec2(x, 1. - y)) + vec2(0, 1e-3));
  float off = degrees(acos(clamp(dot(away / far, facing), -1., 1.))) / (spread * .5);
  float cone = mix(fading(.25, 1.1, off), 1., smoothstep(300., 360., spread));
  vec3 falloff = exp(-far / range * vec3(3.3, 2.3, 1.6));
  // The finest shafts lose their own colour as they fade, so that no faint one is grey.
  vec3 amounts = (shares * vec3(6, 3.4, 3.2) + vec3(.4, .2, .3)) * falloff * cone * smoke;
  mat3 inks = threeInks(.5 + away.x / far * .7);
  float hot = amounts.x / (amounts.x + .7);
  vec3 light = inks * vec3(amounts.x * hot, amounts.y + amounts.x * (1. - hot) * .5, amounts.z + amounts.x * (1. - hot) * .5);
  light += inks * (vec3(3, .4, .2) * exp(-far * vec3(13, 6, 3))) * (.3 + .7 * cone);
  float shadow = 0.;
  if (isBlocked()) {
    vec3 sum = vec3(0);
    for (float along = 0.; along < STEPS; along++) {
      vec3 root = textureLod(air, coordOf(nearer(place, along / STEPS)), 0.).rgb;
      sum += root * root * pow(FADE, along / STEPS) / STEPS;
    }
    // A bright picture would drown in its own light.
    float gain = through_gaps ? 2.6 : max(2.4 - 4.5 * exposure, .6), level = peak(sum) * gain;
    light = light * .25 + inks * ((.35 + 1.6 * shares) * vec3(level * 1.5, .8, .7)) * sum * gain * smoke;
    float blur = floor(log2(min(u_widget.x, u_widget.y) * .025));
    // Light that is behind a shape wraps round all of its outline.
    if (through_gaps) {
      float near = smoothly(inputImage, coordOf(place), blur).a, wide = smoothly(inputImage, coordOf(place), blur + 2.).a;
      light += inks * vec3(.3, 1.6, 1.2) * (near * .3 + wide) * fading(.8, 1., wide);
    }
    if (solid > 0.) {
      // What a photo shows hides the lamp, so its shafts start some way out.
      float shaft = 1. - exp(-dot(shares, vec3(1.3, 1.1, .8))), corona = smoothstep(-.12, .2, far) * exp(-far / range * 1.7) * cone;
      vec3 beam = inks * vec3(shaft * shaft, .3 * shaft, .06) * corona * smoke * .8 + inks[0] * exp(-far * 9.) * .45;
      light = mix(light, beam + sum * inks[0] * (.1 + 1.1 * shaft) * smoothstep(-.05, .3, far), solid);
      shadow = (1. - shaft) * smoothstep(.05, .45, far) * cone * solid;
    }
  }
  return vec4(packLight(light * brightness).rgb, shadow);
}

vec4 shown() {
  vec4 stored = IMG_THIS_PIXEL(shafts);
  vec3 light = unpackLight(stored);
  if (PLAIN) return dithered(lit(premultiplied(background), light));
  vec4 ground = groundAt(isf_FragNormCoord);
  // A photo's dark parts stand in front of most of the light.
  light *= mix(vec3(1), .55 + ground.rgb, solid);
  ground.rgb *= 1. - stored.a * (.05 + .45 * exposure);
  vec4 color = lit(ground, light);
  // What the light is behind stays in front of it.
  return dithered(through_gaps ? mix(color, lit(ground, light * .02), IMG_THIS_PIXEL(inputImage).a * (1. - solid)) : color);
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = fanned();
  if (PASSINDEX == 1) gl_FragColor = aired();
  if (PASSINDEX == 2) gl_FragColor = shafted();
  if (PASSINDEX == 3) gl_FragColor = shown();
  if (PASSINDEX == 4) gl_FragColor = straight(asInk(mote.rgb * fading(1. - mote.a, 1., length(isf_FragNormCoord * 2. - 1.))));
}
