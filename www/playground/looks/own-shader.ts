// Gives a layer a shader, without costing the user one that they have written.

import { type Layer, type Look, shaderLook, shaderOf, switchEffect } from "../document/layer.js";
import { splitKeys } from "../document/layer-values.js";
import { compiledLook } from "../document/shader-inputs.js";
import { STARTER } from "../document/shaders.js";
import type { Session } from "../storage/session.js";

/** All that the user would miss of a shader. Its opacity and its box are the layer's. */
function workIn({ code, draft = code, params, keys }: Look): string {
  return JSON.stringify([draft, params, splitKeys({ params, keys }).ofEffect]);
}

async function isUntouchedStarter(own: Look): Promise<boolean> {
  return own.code === STARTER && workIn(own) === workIn(await compiledLook(shaderLook(STARTER)));
}

/** Returns what the user should know. `title` names any copy of the scene, and `name` is the shader's in a message. */
export async function giveShader(
  session: Session,
  layer: Layer,
  given: Look,
  title: string,
  name: string,
): Promise<string[]> {
  const { store } = session;
  let look = await compiledLook(given);
  const remarks: string[] = [];
  const index = store.indexOf(layer) ?? store.selected;
  const own = shaderOf(store.scene.layers[index] as Layer);
  // The same code again keeps its values and keys.
  if (own && (own.draft ?? own.code) === given.code)
    look = await compiledLook({
      ...given,
      params: { ...own.params, ...given.params },
      keys: { ...own.keys, ...given.keys },
    });
  if (own && workIn(own) !== workIn(look) && !(await isUntouchedStarter(own))) {
    const { entry } = session;
    await session.save();
    if (!(await session.openNew(store.scene, title, true))) return [`${name} was not used.`];
    store.select(index);
    remarks.push(`${name} opened in a copy of the scene. The shader that was there is still in "${entry.name}".`);
  }
  store.edit(({ layers }) => switchEffect(layers[index] as Layer, "shader", look));
  return remarks;
}
