// Opens one of our shader effects in the editor, as the user's own, with the values and the keys that it has.

import { lazyShaders } from "../../generated/remixes.js";
import { byId } from "../common/dom.js";
import { loadScript, say } from "../common/messages.js";
import type { Layer } from "../document/layer.js";
import type { Session } from "../storage/session.js";
import { giveShader } from "./own-shader.js";

export function setUpRemix(session: Session): void {
  const { store } = session;
  const button = byId("remix");
  const remix = async (layer: Layer): Promise<void> => {
    const { effect } = layer;
    const source = lazyShaders[effect];
    if (!source) return;
    const { code } = await loadScript("The shader", source);
    // Another look that was chosen meanwhile is newer.
    const present = store.scene.layers[store.indexOf(layer) ?? -1];
    if (present?.effect !== effect) return;
    const { params, keys } = present;
    const remarks = await giveShader(session, layer, { preset: null, params, keys, code }, `${effect} remix`, effect);
    say("input", remarks.join(" "));
    byId("effect-name").focus({ preventScroll: true });
    byId("effect-name").scrollIntoView();
  };
  button.onclick = () => {
    const { layer } = store;
    session.queue(() => remix(layer));
  };
  store.watch(() => Object.assign(button, { hidden: !lazyShaders[store.layer.effect] }));
}
