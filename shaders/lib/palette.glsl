// The effect's three colours as one ramp over 0..1.
vec4 ramp(float at) {
  return at < .5 ? mix(color1, color2, at * 2.) : mix(color2, color3, at * 2. - 1.);
}

// One of the three, by thirds of 0..1.
vec4 pick(float at) {
  return ramp(floor(at * 3.) * .5);
}
