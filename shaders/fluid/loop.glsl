const float STEP_S = 1. / 60.;

// A loop begins again as it first did.
bool isStart() {
  return FRAMEINDEX == 0 || period > 0. && LOOP * period < STEP_S * 1.5;
}

// How far the end of a loop has faded back to that. Its last tick is all the way there.
float returned() {
  return period > 0. ? smoothstep(.7, max(1. - STEP_S / period, .71), LOOP) : 0.;
}
