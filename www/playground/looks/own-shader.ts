// Gives the selected layer a shader, without costing the user one that they have written.

import { compiledLook, type Look, shaderOf, switchEffect } from "../document/layer.js";
import { STARTER } from "../document/shaders.js";
import type { Session } from "../storage/session.js";

/** Returns what the user should know. `title` names any copy of the scene, and `name` is the shader's in a message. */
export async function giveShader(session: Session, given: Look, title: string, name: string): Promise<string[]> {
  const { store } = session;
  const look = await compiledLook(given);
  const remarks: string[] = [];
  const own = shaderOf(store.layer);
  if (own && ![STARTER, given.code].includes(own.draft ?? own.code)) {
    const { entry } = session;
    const { selected } = store;
    await session.save();
    if (!(await session.openNew(store.scene, title, true))) return [`${name} was not used.`];
    store.select(selected);
    remarks.push(`${name} opened in a copy of the scene. The shader that was there is still in "${entry.name}".`);
  }
  store.edit((_, layer) => switchEffect(layer, "shader", look));
  return remarks;
}
