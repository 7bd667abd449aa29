// Scenes from earlier releases do not say how long their sounds are, and a scene's length follows its sound.

import type { Store } from "../document/store.js";
import { uploadOf } from "../document/uploads.js";
import { playedLength } from "../storage/files.js";

/** Call it before the sound is changed. */
export async function measureSounds(store: Store): Promise<void> {
  for (const { id, seconds } of store.scene.files) {
    const upload = uploadOf(id);
    const isSound = id === store.scene.sound || upload?.medium === "sound";
    if (!upload || !isSound || seconds !== undefined) continue;
    const measured = await playedLength(upload.blob).catch(() => undefined);
    store.amend(({ files }) => Object.assign(files.find((file) => file.id === id) ?? {}, { seconds: measured }));
  }
}
