// The files that a scene's markup refers to, each under a name of its own.

import { sampleAlt } from "../../generated/scene.js";
import { sampleOf } from "../document/sample.js";
import type { Picture, Scene, SceneFile } from "../document/scene.js";
import { uploadOf } from "../document/uploads.js";

export interface Asset {
  /** Where the playground reads it. */
  url: string;
  /** Its name beside the user's page. One that is on the web has none, and keeps its address. */
  name?: string;
  alt?: string;
  /** For one that has to be drawn first. Its `url` then only tells it from the others. */
  draw?(): Promise<Blob>;
}

/** Gives the address that the code has for a file. */
export type Locate = (asset: Asset) => string;

export class Assets {
  readonly #byUrl = new Map<string, Asset>();
  readonly #names = new Set<string>();

  constructor(private readonly scene: Scene) {}

  /** Nothing for a file that is not on this device. */
  of(picture: Picture | null): Asset | undefined {
    if (picture?.kind === "url") return { url: picture.url };
    if (picture?.kind === "sample") return this.named({ ...sampleOf(picture.art), alt: sampleAlt(picture.art) });
    return this.ofFile(this.scene.files.find(({ id }) => id === picture?.id));
  }

  ofFile(file: SceneFile | undefined): Asset | undefined {
    const upload = file && uploadOf(file.id);
    return upload && this.named({ url: upload.url, name: `${stemOf(file.name) || upload.medium}.${upload.ending}` });
  }

  /** The asset under its name, or with a number if another has that. */
  named(asset: Asset & { name: string }): Asset {
    if (!this.#byUrl.has(asset.url)) {
      let { name } = asset;
      for (let number = 2; this.#names.has(name.toLowerCase()); number++) name = asset.name.replace(".", `-${number}.`);
      this.#names.add(name.toLowerCase());
      this.#byUrl.set(asset.url, { ...asset, name });
    }
    return this.#byUrl.get(asset.url) as Asset;
  }
}

/** With nothing in it that a URL, a zip or a host would trip on. */
export function stemOf(name: string): string {
  const plain = name
    .replace(/\.\w*$/, "")
    .normalize("NFD")
    .replace(/\p{M}/gu, "");
  return plain.replace(/\W+/g, "-").replace(/^-|-$/g, "").slice(0, 80);
}
