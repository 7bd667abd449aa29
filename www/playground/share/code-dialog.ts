// The dialog that gives a scene as code, with a zip of the files that the code needs.

import { byId, download, fillChoices, make, markChoice, setText } from "../common/dom.js";
import type { Scene } from "../document/scene.js";
import { type Asset, Assets } from "../markup/assets.js";
import { toHtml } from "../markup/code.js";
import { markupOf } from "../markup/describe.js";
import { hasOwnFallback, withPoster } from "../markup/fallback.js";
import { toReact } from "../markup/react.js";
import { assetsOf } from "../markup/tag.js";
import type { Session } from "../storage/session.js";
import { copy, followScene, onSave } from "./dialog.js";
import { embedOf, sceneStem } from "./embed.js";
import { cautionFor, LANGUAGES, type Language, stepsFor } from "./instructions.js";
import { posterAsset, posterOf } from "./poster.js";
import { toZip } from "./zip.js";

const POSTER_HELP = "A picture of the first frame. It shows while the effect loads, and wherever it cannot run.";

export function setUpCode(session: Session): void {
  const { store } = session;
  const code = byId<HTMLTextAreaElement>("code");
  const status = byId("code-status");
  const wantsPoster = byId<HTMLInputElement>("poster");
  const picture = make("img", { alt: "The poster" });
  let language: Language = "HTML";
  let poster: Asset | undefined;
  let turn = 0;

  const showCode = (): void => {
    const { scene } = store;
    const assets = new Assets(scene);
    const markup = markupOf(scene, scene.trigger, assets);
    const embed = language === "Scene file" ? embedOf(scene, session.entry.name, assets) : undefined;
    const plain = embed?.tag ?? markup;
    const isOffered = !hasOwnFallback(plain);
    poster = isOffered && wantsPoster.checked ? posterAsset(scene, sceneStem(session.entry.name), assets) : undefined;
    const tag = withPoster(plain, poster);
    const names = [...(embed ? [embed, ...embed.assets] : []), ...assetsOf(tag)].flatMap(({ name }) => name ?? []);
    markChoice(byId("language"), language);
    byId("poster-choice").hidden = !isOffered;
    byId("code-needs").replaceChildren(...stepsFor(language, names, !!tag.children?.some(({ isCard }) => isCard)));
    setText(byId("code-caution"), cautionFor(scene));
    code.value = (language === "React" ? toReact : toHtml)(tag);
    copy(code, status);
    showPoster(scene);
  };

  const showPoster = async (scene: Scene): Promise<void> => {
    const own = ++turn;
    URL.revokeObjectURL(picture.src);
    picture.remove();
    byId("save-poster").hidden = !poster;
    setText(byId("poster-note"));
    setText(byId("poster-facts"), poster ? "Drawing the first frame…" : POSTER_HELP);
    if (!poster) return;
    const blob = await posterOf(scene).catch((error: Error) => error);
    if (own !== turn) return;
    if (blob instanceof Error) {
      wantsPoster.checked = false;
      showCode();
      setText(byId("poster-note"), blob.message);
      return;
    }
    picture.src = URL.createObjectURL(blob);
    byId("poster-picture").append(picture);
    setText(byId("poster-facts"), `The first frame, in ${Math.ceil(blob.size / 1000)} kB.`);
  };

  fillChoices(byId("language"), LANGUAGES, (chosen) => {
    language = chosen as Language;
    showCode();
  });
  wantsPoster.onchange = showCode;
  followScene(store, "code", showCode);
  onSave(byId("zip"), status, async () =>
    download(await toZip(store.scene, session.entry.name, !!poster), "motefx-site.zip"),
  );
  onSave(byId("save-poster"), status, async () => {
    const name = poster?.name as string;
    download(await posterOf(store.scene), name);
  });
}
