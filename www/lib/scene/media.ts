// Where a scene's pictures and sounds are, for as long as it is the one that plays.

import type { Art, Picture } from "../../generated/document.js";
import { sampleArt } from "../../generated/scene.js";
import { failure, type MoteFxError, quote } from "../common/errors.js";
import type { LoadedScene } from "./load.js";

export interface Located {
  readonly src: File | string;
  readonly alt?: string;
}

const samples = new Map<Art | undefined, Located>();

function sampleOf(art: Art | undefined): Located {
  if (!samples.has(art)) {
    const [svg, alt] = sampleArt(art);
    samples.set(art, { src: new File([svg], `${art ?? "sample"}.svg`, { type: "image/svg+xml" }), alt });
  }
  return samples.get(art) as Located;
}

export class SceneMedia {
  readonly #objectUrls = new Map<File, string>();
  #sound: HTMLAudioElement | undefined;

  constructor(
    private readonly scene: LoadedScene,
    private readonly report: (error: MoteFxError) => void,
  ) {}

  /** The scene's own sound, if it has one. */
  get sound(): HTMLAudioElement | undefined {
    const { document, files } = this.scene;
    if (this.#sound || document.sound === null) return this.#sound;
    const src = files.get(document.sound) as File | string;
    const name = quote(typeof src === "string" ? src : src.name);
    const message = `The sound ${name} could not be played. Check its address and its format.`;
    this.#sound = new Audio(this.urlOf(src));
    this.#sound.onerror = () => this.report(failure("source-fetch", message));
    return this.#sound;
  }

  locate(picture: Picture): Located {
    if (picture.kind === "sample") return sampleOf(picture.art);
    if (picture.kind === "url") return { src: new URL(picture.url, this.scene.address).href };
    return { src: this.scene.files.get(picture.id) as File | string };
  }

  urlOf(src: File | string): string {
    if (typeof src === "string") return src;
    if (!this.#objectUrls.has(src)) this.#objectUrls.set(src, URL.createObjectURL(src));
    return this.#objectUrls.get(src) as string;
  }

  /** Each is made again when it is next asked for. */
  release(): void {
    if (this.#sound) this.#sound.onerror = null;
    this.#sound = undefined;
    for (const url of this.#objectUrls.values()) URL.revokeObjectURL(url);
    this.#objectUrls.clear();
  }
}
