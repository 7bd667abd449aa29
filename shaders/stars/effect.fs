/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
  "SPILLS": true,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true },
    { "NAME": "count", "TYPE": "long", "DEFAULT": 3000, "MIN": 10, "MAX": 20000, "LOGARITHMIC": true,
      "DESCRIPTION": "The number of stars in each square of the short side." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0.4, "MAX": 6, "LOGARITHMIC": true, "DESCRIPTION": "How large they are." },
    { "NAME": "sparkle", "TYPE": "float", "DEFAULT": 0.4, "MIN": 0, "MAX": 1, "DESCRIPTION": "Four points of light on the brighter ones." },
    { "NAME": "nebula", "TYPE": "float", "DEFAULT": 0.6, "MIN": 0, "MAX": 1, "DESCRIPTION": "Glowing clouds, with lanes of dark dust." },
    { "NAME": "band", "TYPE": "float", "DEFAULT": 0.75, "MIN": 0, "MAX": 1, "DESCRIPTION": "Gathers stars and clouds into a Milky Way." },
    { "NAME": "twinkle", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1, "GROUP": "Motion", "DESCRIPTION": "How much they brighten and dim." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.2, "MIN": 0, "MAX": 1, "GROUP": "Motion", "DESCRIPTION": "How fast the near ones slide by." },
    { "NAME": "warp", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast you fly through them. They stretch into lines with it." },
    { "NAME": "meteors", "TYPE": "float", "DEFAULT": 0.25, "MIN": 0, "MAX": 4, "GROUP": "Motion", "DESCRIPTION": "Shooting stars a second." },
    { "NAME": "direction", "TYPE": "float", "DEFAULT": 24, "MIN": -180, "MAX": 180, "GROUP": "Motion",
      "DESCRIPTION": "The way of the band and the drift, in degrees anticlockwise from the right." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#2b5cff", "DESCRIPTION": "The colour of thin clouds, and a tint of some stars." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#b84dff", "DESCRIPTION": "The second colour." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#ffb98a", "DESCRIPTION": "The colour of the densest clouds." },
    { "NAME": "tint", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "From white stars to ones of those colours, as a light page needs." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#02030d", "DESCRIPTION": "The colour of the sky." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback",
      "DESCRIPTION": "How far near stars shift with the pointer, and how it steers the flight." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "CLOCKS": [
    { "NAME": "slide", "RATE": "$drift * 0.1" },
    { "NAME": "flight", "RATE": "$warp * 0.7" },
    { "NAME": "shimmer", "RATE": "min($twinkle * 4, 0.4)" },
    { "NAME": "fall", "RATE": "$meteors / max(ceil($meteors * 2), 1)" }
  ],
  "MOVES": "$drift * 0.06 / (1 - ceil($meteors / 4)) / (1 - ceil($warp))",
  "FADES": "$drift * 1.5 + $twinkle",
  "GAIN": 1,
  "REACH": { "inputImage": 0, "clouds": 0 },
  "PASSES": [
    { "TARGET": "clouds", "HALF": true, "SIDE": "1 + ceil($nebula) * 255" },
    {},
    { "DRAW": "quads", "COUNT": "8 + $count * min(max($WIDTH / $HEIGHT, $HEIGHT / $WIDTH), 8)", "BLEND": "over" }
  ],
  "PRESETS": {
    "night": { "count": 2200, "size": 1.25, "sparkle": 0.25, "nebula": 0, "band": 0, "twinkle": 0.8, "tint": 0.25, "color2": "#9db8ff", "background": "#050a1f" },
    "nebula": { "count": 3000, "size": 1, "sparkle": 0.4, "nebula": 1, "band": 0.55, "direction": -20, "meteors": 0, "color1": "#0a7bd6", "color2": "#e02b8a", "color3": "#ffb85c", "background": "#05020f" },
    "shower": { "count": 1500, "nebula": 0.3, "meteors": 3.5, "direction": 38, "color1": "#1449c7", "color2": "#14a3c7", "color3": "#b8fff0", "background": "#010716" },
    "warp": { "count": 1100, "size": 1.3, "sparkle": 0, "nebula": 0.5, "band": 0, "warp": 0.9, "drift": 0, "meteors": 0, "twinkle": 0, "tint": 0.75, "color3": "#5ce1ff" },
    "daylight": { "count": 500, "size": 1.7, "sparkle": 0, "nebula": 0, "band": 0, "warp": 0.6, "drift": 0, "twinkle": 0, "meteors": 0, "tint": 1, "color1": "#1f5cff", "color2": "#8a3dff", "color3": "#ff3d8b", "background": "#fcfcff" }
  }
}*/

// A star is a point, and all its shape is the lens's: a core, a faint halo, and the spikes of a telescope's vanes. Faint
// stars far outnumber bright ones. In flight, one is as long as its way across the frame while the shutter is open.
//
// Each is a sprite with a depth of its own, so the empty sky costs nothing. Clouds are noise, drawn small.

#include "lib/ground.glsl"
#include "lib/inks.glsl"
#include "lib/light.glsl"
#include "lib/noise.glsl"

in vec4 star; // rgb: its light. a: the strength of its spikes.
in vec4 shape; // In radii of its core. xy: the place in the sprite. z: half of its streak. w: how far its light reaches.

// Each octave is moved by the slope of those before, which draws clouds out into wisps.
vec2 billows(vec2 p) {
  vec2 sum = vec2(0), bend = vec2(0);
  float weight = .5;
  for (int octave = 0; octave < 5; octave++) {
    vec4 noise = simplex(vec3(p + bend + vec2(slide.y, 4.1), slide.x + 1.7), octave);
    sum += weight * vec2(noise.w, noise.z * .4);
    bend += leftOf(noise.xy) * .07;
    p *= 2.17;
    weight *= .62;
  }
  return sum;
}

vec4 clouded() {
  vec2 place = placeOf(isf_FragNormCoord) + placeOf(POINTER.xy) * POINTER.z * pointer * .01;
  vec2 p = turned(place, radians(-direction)), noise = billows(p * vec2(1. - .3 * band, 1) * (1.1 + .9 * band));
  float core = mix(.6, bell((p.y + noise.y * .07) / .24) * (.65 + .45 * bump(p - vec2(.2, 0), .6)), band);
  float gas = core * exp(noise.x * mix(2.2, 1.1, band));
  float lanes = 1. - .88 * smoothstep(-.05, .4, noise.y + band * (.3 * bell((p.y + noise.x * .1 + .02) / .05) - .14));
  mat3 inks = threeInks(isf_FragNormCoord.x * 1.3 - .15);
  vec3 light = inks * vec3(.42 * sqrt(gas), .34 * gas * gas, .3 * pow(gas, 4.) / (1. + .3 * gas * gas) * lanes) * mix(1., lanes, saturate(gas * 1.6));
  // Flight gathers the light ahead.
  light = mix(light, light * .1 + inks * (exp(-length(place) * vec3(4, 8, 14)) * vec3(2, 1.5, 9)), warp * warp);
  return vec4(sqrt(packLight(light * nebula * (hasPicture() ? .4 + .6 * dim : 1.)).rgb), 1);
}

vec3 starLight() {
  vec2 q = vec2(max(abs(shape.x) - shape.z, 0.), abs(shape.y));
  float far = length(q), edge = saturate(1. - far / shape.w);
  float tail = shape.z > 0. ? mix(1., pow(saturate(.5 + .5 * shape.x / shape.z), 2.), saturate(shape.z * .2)) : 1.;
  float spikes = star.a * edge * edge * exp(-min(q.x, q.y) * (1.5 + 2. * (1. - edge)));
  return star.rgb * tail * (exp(-far * far) * saturate(edge * 4.) + .09 * edge * edge / (1. + far) + spikes);
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = clouded();
  if (PASSINDEX == 1) {
    vec4 root = IMG_THIS_PIXEL(clouds);
    gl_FragColor = dithered(lit(groundAt(isf_FragNormCoord), unpackLight(root * root)));
  }
  if (PASSINDEX == 2) gl_FragColor = straight(asInk(starLight()));
}
