// Opens one of our shader effects in the editor, as the user's own, with the values and the keys that it has.

import { lazyShaders } from "../../generated/remixes.js";
import { byId } from "../common/dom.js";
import { loadScript, say } from "../common/messages.js";
import type { Session } from "../storage/session.js";
import { giveShader } from "./own-shader.js";

export function setUpRemix(session: Session): void {
  const { store } = session;
  const button = byId("remix");
  button.onclick = () =>
    session.queue(async () => {
      const { effect } = store.layer;
      const source = lazyShaders[effect];
      if (!source) return;
      const { code } = await loadScript("The shader", source);
      if (store.layer.effect !== effect) return;
      const { params, keys } = store.layer;
      say(
        "input",
        (await giveShader(session, { preset: null, params, keys, code }, `${effect} remix`, effect)).join(" "),
      );
      byId("effect-name").focus();
    });
  store.watch(() => Object.assign(button, { hidden: !lazyShaders[store.layer.effect] }));
}
