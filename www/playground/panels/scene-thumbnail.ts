import { toDataUrl } from "../common/dom.js";
import { ratioOf, type Scene } from "../document/scene.js";
import type { Preview } from "../preview/preview.js";
import { renderThumbnail } from "../share/render.js";
import { writeThumbnail } from "../storage/database.js";
import type { Session } from "../storage/session.js";

const THUMBNAIL_PX = 280;
const REST_MS = 1500;
/** A picture that is still on its way must not keep anyone waiting. */
const TIMEOUT_MS = 1500;

/** Returns a function that brings the open scene's thumbnail up to date. */
export function followThumbnail(session: Session, preview: Preview): () => Promise<unknown> {
  const { store } = session;
  let drawn: { scene: Scene; url: Promise<string | undefined> } | undefined;
  let timer = 0;
  const draw = async (scene: Scene): Promise<string | undefined> => {
    const width = Math.round(THUMBNAIL_PX * Math.min(ratioOf(scene), 1));
    await preview.tag.ready;
    return scene === store.scene
      ? toDataUrl(await renderThumbnail(scene, preview.tag, { width, height: Math.round(width / ratioOf(scene)) }))
      : undefined;
  };
  const update = async (): Promise<string | undefined> => {
    const { scene } = store;
    const { id } = session.entry;
    const { isListed } = session;
    if (drawn?.scene !== scene) drawn = { scene, url: draw(scene).catch(() => undefined) };
    const url = await drawn.url;
    if (url && isListed) await writeThumbnail(id, url);
    return url;
  };
  store.watch(() => {
    clearTimeout(timer);
    timer = window.setTimeout(() => session.isListed && update(), REST_MS);
  });
  return () => Promise.race([update(), new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS))]);
}
