import { expect, test } from "@playwright/test";
import { stateOf } from "../../www/lib/playback/state.ts";

const fault = (code) => ({ code });
const HAZE = { name: "haze", info: { needsPicture: true } };
const SHOWING = {
  bottom: HAZE,
  source: "picture",
  hasContext: true,
  isAttached: true,
  inSight: true,
  hasFrame: true,
  isDrawn: true,
};

for (const [name, facts, code, canDraw, isReady] of [
  ["a drawn widget is ready", {}, undefined, true, true],
  ["in sight it is ready only once drawn", { isDrawn: false }, undefined, true, false],
  ["it waits to hear whether it is in sight", { isDrawn: false, inSight: undefined }, undefined, true, false],
  ["out of sight it is ready undrawn", { isDrawn: false, inSight: false }, undefined, true, true],
  ["so it is in a hidden tab", { isDrawn: false, isPageHidden: true }, undefined, true, true],
  ["a lost context is no error", { hasContext: false }, undefined, false, false],
  ["a new picture loads behind the old frame", { isLoading: true, isFirstLoad: true }, undefined, true, false],
  [
    "the first frame waits for every picture",
    { isLoading: true, isFirstLoad: true, hasFrame: false },
    undefined,
    false,
    false,
  ],
  ["a source on its way is not missing", { source: "loading", isLoading: true }, undefined, false, false],
  ["no source is", { source: "none" }, "source-missing", false, false],
  ["unless the effect needs none", { source: "none", bottom: { info: {} } }, undefined, true, true],
  [
    "a failed source is named, not called missing",
    { source: "none", sourceFailure: fault("source-fetch") },
    "source-fetch",
    false,
    false,
  ],
  [
    "a failed change of source leaves the old one",
    { sourceFailure: fault("source-fetch"), pictureFailure: fault("source-fetch") },
    "source-fetch",
    true,
    true,
  ],
  ["a misspelt name leaves the old layer", { layerProblem: fault("unknown-preset") }, "unknown-preset", true, true],
  [
    "with no old layer it stops all",
    { bottom: undefined, layerProblem: fault("unknown-effect") },
    "unknown-effect",
    false,
    false,
  ],
  ["a model is no picture", { source: "model" }, "source-format", false, false],
  ["but a layer may take one", { source: "model", takesModel: true }, undefined, true, true],
  [
    "a crash outranks the rest",
    { fatal: fault("crashed"), source: "none", drawFailure: fault("shader") },
    "crashed",
    false,
    false,
  ],
]) {
  test(name, () => {
    const state = stateOf({ ...SHOWING, ...facts });
    expect([state.error?.code, state.canDraw, state.isReady]).toEqual([code, canDraw, isReady]);
  });
}
