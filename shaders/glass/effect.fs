/*{
  "ISFVSN": "2",
  "MOTEFX": 1,
  "PALETTE": true,
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image", "OPTIONAL": true, "MIPMAPS": true },
    { "NAME": "pattern", "TYPE": "long", "OPTIONS": ["fluted", "blocks", "rings", "lens", "rain"],
      "DESCRIPTION": "Ribs, square blocks, rings, one lens that follows the pointer, or drops on a window." },
    { "NAME": "size", "TYPE": "float", "DEFAULT": 1, "MIN": 0.25, "MAX": 4, "LOGARITHMIC": true, "DESCRIPTION": "How large its shapes are." },
    { "NAME": "bend", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1, "DESCRIPTION": "How far it bends what is behind it." },
    { "NAME": "split", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "DESCRIPTION": "Splits colours apart, as a prism does." },
    { "NAME": "frost", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "DESCRIPTION": "Blurs what is behind it. Rain wipes that clear." },
    { "NAME": "shine", "TYPE": "float", "DEFAULT": 0.65, "MIN": 0, "MAX": 1, "DESCRIPTION": "Light and shade on its edges." },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.3, "MIN": 0, "MAX": 1, "GROUP": "Motion",
      "DESCRIPTION": "How fast it moves. At 0 it is still, and costs nothing." },
    { "NAME": "direction", "TYPE": "float", "DEFAULT": 0, "MIN": -180, "MAX": 180, "GROUP": "Place",
      "DESCRIPTION": "Turns ribs and blocks, in degrees anticlockwise." },
    { "NAME": "color1", "TYPE": "color", "DEFAULT": "#2b4dff", "DESCRIPTION": "With no picture, the first colour of the lights behind it." },
    { "NAME": "color2", "TYPE": "color", "DEFAULT": "#ff3d8b", "DESCRIPTION": "The second colour." },
    { "NAME": "color3", "TYPE": "color", "DEFAULT": "#ffb84d", "DESCRIPTION": "The third colour." },
    { "NAME": "background", "TYPE": "color", "DEFAULT": "#08062b", "DESCRIPTION": "The colour behind the lights, or behind a picture." },
    { "NAME": "dim", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 1, "GROUP": "Colour",
      "DESCRIPTION": "How much the background covers a picture." },
    { "NAME": "pointer", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 2, "GROUP": "Playback",
      "DESCRIPTION": "How large a patch the pointer clears, and whether the lens follows it." },
    { "NAME": "period", "TYPE": "float", "DEFAULT": 0, "MIN": 0, "MAX": 600, "LOGARITHMIC": true, "GROUP": "Playback",
      "DESCRIPTION": "Seconds after which the effect repeats with no seam. At 0 it never does." }
  ],
  "PLAIN": "$pattern + $frost + 1 - $PICTURE + max($split * $bend * $size - 0.16, 0)",
  "CLOCKS": [{ "NAME": "flow", "RATE": "$drift * 0.25" }, { "NAME": "fall", "RATE": "$drift * 0.4" }],
  "MOVES": "$drift * $size * $bend * (0.12 + 0.05 * $split) * (1 + 2 * max(1 - abs($pattern - 1), 0)) / (1 - floor($pattern / 3))",
  "FADES": "$drift * (0.35 * $shine * (1 + max(1 - abs($pattern - 1), 0)) + 2.5 * (1 - $PICTURE))",
  "REACH": { "drops": 0, "swaying": 0 },
  "PASSES": [
    { "TARGET": "behind", "HALF": true, "SIDE": 200 },
    { "TARGET": "drops", "HALF": true, "SIDE": "1 + floor($pattern / 4) * 1079", "BLEND": "over", "DRAW": "quads",
      "COUNT": "floor($pattern / 4) * 1300 / max($size, 0.5) * min(max($WIDTH / $HEIGHT, $HEIGHT / $WIDTH), 6)" },
    { "TARGET": "swaying", "SIDE": 32 },
    {}
  ],
  "PRESETS": {
    "prism": { "size": 1.5, "direction": -28, "bend": 0.6, "split": 1, "shine": 0.45, "color1": "#1f3dff", "color2": "#b02bff", "color3": "#ffffff", "background": "#03031a" },
    "frosted": { "size": 0.55, "frost": 0.6, "split": 0.1, "shine": 0.35, "color1": "#8fc7ff", "color2": "#ffa6c9", "color3": "#ffd48f", "background": "#f7f5ff" },
    "blocks": { "pattern": "blocks", "size": 0.9, "bend": 0.65, "split": 0.2, "frost": 0.3, "shine": 0.45, "color1": "#4a2bff", "color2": "#ff3d8b", "color3": "#ffc96b", "background": "#140a52" },
    "fresnel": { "pattern": "rings", "size": 1.3, "bend": 0.6, "color1": "#a3144d", "color2": "#ff6a1f", "color3": "#ffe08f", "background": "#1f0514" },
    "lens": { "pattern": "lens", "bend": 0.4, "split": 0.2, "shine": 0.7 },
    "rain": { "pattern": "rain", "frost": 0.6, "split": 0.15, "shine": 0.6, "color1": "#1f6bd6", "color2": "#ff5c4d", "color3": "#ffc46b", "background": "#050d1f" }
  }
}*/

// Glass shifts what is behind it by the slope of its surface, and blue a little further than red. Where the slope is steep
// it reflects instead: bright on the side of the light, and dark on the other.
//
// No ray is traced. Each pattern gives a slope and a gleam, and the picture is read at six wavelengths along the shift.

#include "lib/ground.glsl"
#include "lib/inks.glsl"
#include "lib/noise.glsl"

in vec3 drop; // x: its radius. y: how much of it there is. z: 1 for the track that one has wiped.
in vec2 crossing; // The way across the ribs.

struct Surface {
  vec2 shift; // In short sides.
  float gleam; // Below 0, shade.
  float frosted;
};

const vec2 LIGHT = vec2(-.6, .8);

// Lamps far behind the glass, or the picture out of focus.
vec4 backdrop() {
  vec2 at = isf_FragNormCoord, place = placeOf(at) / sqrt(u_widget.zw);
  if (hasPicture()) {
    vec4 sum = vec4(0);
    float reach = .012 + frost * frost * .07, level = log2(reach * min(u_widget.x, u_widget.y) * .45);
    for (float tap = .5; tap < 24.; tap++) sum += textureLod(inputImage, at + heading(tap * 2.39996) * sqrt(tap / 24.) * reach / u_widget.zw, level);
    return over(sum / 24. * (1. - dim * background.a), premultiplied(background));
  }
  vec4 noise = simplex(vec3(place * .7 + vec2(flow.y, 2.2), flow.x + .8), 0);
  place += leftOf(noise.xy) * .06;
  float wave = place.y - place.x * .5 + noise.w * .2 + .08, hot = bump(vec2(wave * 2.4, place.x - .15), .5);
  // A block shows a view of its own, and a round sun is what stays readable in pieces.
  if (pattern_blocks) {
    float far = length(placeOf(at) - noise.xy * .012 - vec2(.1, -.03));
    wave = far * far * 1.5 - .09;
    hot = bump(vec2(far, 0), .26);
  }
  float along = at.x * 1.3 - .15;
  vec4 color = over(premultiplied(ofThree(0, along)) * bell((wave - .12) / .36), premultiplied(background));
  color = over(premultiplied(ofThree(1, along)) * bell((wave + .04) / .17) * smoothstep(-.9, .1, place.x), color);
  return over(premultiplied(ofThree(2, along)) * hot * bell((wave + .09) / .11) * 1.05, color);
}

// The light sways, so that a still picture lives. Bytes filter faster than half floats, and each of these four is rounded
// from another offset, so their mean has ten bits.
vec4 swayed() {
  float sway = simplex(vec3(placeOf(isf_FragNormCoord) * .8 + vec2(flow.y, 0), flow.x), 1).w;
  return .5 + .5 * sway + vec4(-3, -1, 1, 3) / 8. / 255.;
}

// The frame's edge is a mirror, so that nothing is smeared along it.
vec2 mirrored(vec2 at) {
  return 1. - abs(1. - abs(at));
}

// Some renderers read a texture again for each different level in a block of 2x2 pixels. So where the levels are close,
// all four take the one at its middle.
float sharedLevel(float level) {
  float toMiddle = dot(vec2(dFdx(level), dFdy(level)), .5 - mod(floor(gl_FragCoord.xy), 2.));
  return abs(toMiddle) < .08 ? round((level + toMiddle) * 64.) / 64. : level;
}

// `wavelength` is -.8 for red, 0 for green and .8 for blue.
vec4 refracted(sampler2D image, vec2 shift, float level, float wavelength) {
  return premultiplied(textureLod(image, mirrored(isf_FragNormCoord + shift * (1. + wavelength * split * .3)), level));
}

// One tap for each of red, green and blue, which is enough for what is blurred, or where they part by only a few pixels.
vec4 parted(sampler2D image, vec2 shift, float level) {
  vec4 red = refracted(image, shift, level, -.8), green = refracted(image, shift, level, 0.), blue = refracted(image, shift, level, .8);
  return vec4(red.r, green.g, blue.b, (red.a + green.a + blue.a) / 3.);
}

// Red, green and blue are each read along a part of the shift, in six taps between them.
vec4 dispersed(sampler2D image, vec2 shift, float level) {
  vec4 sum = vec4(0), total = vec4(0);
  for (float tap = .5; tap < 6.; tap++) {
    float wavelength = tap * .4 - 1.2;
    vec4 weight = vec4(max(1. - abs(wavelength - vec3(-.8, 0, .8)) / .8, 0.), 1);
    sum += refracted(image, shift, level, wavelength) * weight;
    total += weight;
  }
  return sum / total;
}

// A rib is part of a cylinder. `across` is from -1 to 1 over it. x: its slope. y: its gleam.
vec2 rib(float across, float pixels) {
  float inside = saturate((1. - abs(across)) * pixels * .5), cube = across * across * across;
  float line = bell(((across + 1.) * pixels - 3.) / 2.4);
  return vec2(across * (.55 + .45 * abs(cube)) * inside, line * .55 - cube * (across < 0. ? .16 : .5 * across));
}

Surface ribbed(vec2 place) {
  bool hasBlocks = !PLAIN && pattern_blocks, hasRings = !PLAIN && pattern_rings;
  float pitch = size * (hasBlocks ? .125 : .058);
  vec2 way = hasRings ? normalize(place + vec2(1e-6, 0)) : crossing;
  mat2 axes = mat2(way, leftOf(way));
  vec2 p = hasRings ? vec2(length(place), 0) : place * axes;
  vec2 across = fract(p / pitch) * 2. - 1., one = rib(across.x, pitch / pixel()), other = vec2(0);
  if (hasBlocks) other = rib(-across.y, pitch / pixel());
  float sway = dot(IMG_THIS_PIXEL(swaying), vec4(.5)) - 1.;
  vec2 slope = vec2(one.x, hasBlocks ? -other.x : (across.x * across.x - .33) * .3);
  // A ring shines only where it faces the light.
  if (hasRings) one.y *= .3 + .9 * abs(dot(way, LIGHT));
  return Surface(axes * slope * pitch * bend * 2.6 * (1. + .3 * sway), (one.y + other.y) * (1. + .5 * sway), 1.);
}

// Flat on top, where it enlarges a little, and rounded at its rim, where it draws in what lies around.
Surface lens(vec2 place) {
  vec2 wander = simplex(vec3(flow.y + 1.3, 4.2, flow.x), 2).xy * .045 * u_widget.zw;
  float radius = .27 * size;
  vec2 q = (place - mix(wander, placeOf(POINTER.xy), POINTER.z * min(pointer, 1.))) / radius;
  float far = length(q), inside = saturate((1. - far) * radius / pixel()), rim = pow(min(far, 1.), 7.), facing = dot(q, LIGHT);
  float edge = bell((1. - far) * radius / max(.003, pixel()) - .8) * (.15 + facing * facing * facing * facing);
  float gleam = edge * 1.1 + rim * (.3 * facing * facing - .18) + .05 + .07 * facing;
  float shadow = -.45 * fading(.85, 1.32, length(q + LIGHT * .1));
  return Surface(-q * radius * bend * (.45 + rim) * smoothstep(0., 3., (1. - far) * radius / pixel()), mix(shadow, gleam, inside), inside);
}

// rg: the slope, around a half. b: how much of it is a drop. a: how far the fog is wiped.
vec4 dropped() {
  vec2 q = isf_FragNormCoord * 2. - 1.;
  if (drop.z > 0.) return vec4(.5, .5, 0, fading(.4, 1., abs(q.x)) * fading(-.6, 1., q.y) * drop.y * .75);
  // It sags, so it is narrower at the top.
  q.x *= 1.08 + q.y * .2;
  return vec4(.5 + q * .5, 1, saturate((1. - length(q)) * drop.x / pixel()) * drop.y);
}

Surface rained() {
  vec4 wet = IMG_THIS_PIXEL(drops);
  vec2 q = wet.rg * 2. - wet.a;
  float steep = pow(dot(q, q), 2.), glint = bump(q - LIGHT * .5, .17);
  // A drop is a strong lens, and shows a wide view upside down.
  return Surface(-q * (1. + steep) * bend * .22, (glint * 1.3 + pow(saturate(-q.y), 3.) * .7 - steep * (.9 + .8 * q.y)) * wet.b, 1. - wet.a);
}

vec4 shown() {
  vec2 at = isf_FragNormCoord, place = placeOf(at);
  Surface surface;
  if (!PLAIN && pattern_lens) surface = lens(place);
  else if (!PLAIN && pattern_rain) surface = rained();
  else surface = ribbed(place);
  float kept = PLAIN || pattern_lens ? 1. : 1. - POINTER.z * bump(place - placeOf(POINTER.xy), .2 * pointer + 1e-3);
  vec2 shift = surface.shift * kept / u_widget.zw;
  float blur = sharedLevel(log2(1. + length(surface.shift) * kept * split * (pattern_lens ? .02 : .12) / pixel()));
  float frosted = smoothstep(0., .45, frost) * surface.frosted * kept;
  vec4 color = vec4(0);
  if (PLAIN || hasPicture()) {
    vec4 sharp = PLAIN ? parted(inputImage, shift, blur) : dispersed(inputImage, shift, blur);
    color = over(sharp * (1. - dim * background.a), premultiplied(background));
  }
  if (!PLAIN && (frost > 0. || !hasPicture())) color = mix(color, parted(behind, shift, 0.), hasPicture() ? frosted : 1.);
  float gleam = surface.gleam * shine * kept;
  // A gleam takes some colour from what is behind, as light inside glass does.
  color = gleam > 0. ? color + (1. - color) * min(gleam * (.35 + color * 1.4), 1.) : over(vec4(0, 0, 0, min(-gleam, 1.) * .8), color);
  return dithered(vec4(color.rgb, max(color.a, peak(color.rgb))));
}

void main() {
  if (PASSINDEX == 0) gl_FragColor = straight(backdrop());
  if (PASSINDEX == 1) gl_FragColor = dropped();
  if (PASSINDEX == 2) gl_FragColor = swayed();
  if (PASSINDEX == 3) gl_FragColor = shown();
}
