// OKLab, in which a straight line between two colours looks even and never passes through grey mud.
// The matrices are those of the colour space's definition, by Björn Ottosson.

vec3 toOklab(vec3 srgb) {
  vec3 linear = mix(srgb / 12.92, pow((srgb + .055) / 1.055, vec3(2.4)), step(.04045, srgb));
  vec3 cones = linear * mat3(.41222147, .53633254, .05144599, .2119035, .68069955, .10739696, .08830246, .28171884, .6299787);
  return pow(cones + 1e-12, vec3(1. / 3.)) *
    mat3(.21045426, .79361779, -.00407205, 1.9779985, -2.42859221, .45059371, .02590404, .78277177, -.80867577);
}

vec3 toSrgb(vec3 lab) {
  vec3 cones = lab * mat3(1., .39633778, .21580376, 1., -.10556135, -.06385417, 1., -.08948418, -1.29148555);
  vec3 linear = cones * cones * cones *
    mat3(4.07674166, -3.30771159, .23096993, -1.268438, 2.6097574, -.3413194, -.00419609, -.70341861, 1.7076147);
  linear = clamp(linear, 1e-9, 1.);
  return mix(linear * 12.92, 1.055 * pow(linear, vec3(1. / 2.4)) - .055, step(.0031308, linear));
}
