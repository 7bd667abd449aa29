// Where a scene's pictures, words and sounds are, for as long as it is the one that plays.

import { type Art, ASPECTS, type Picture, type ResolvedStep } from "../../generated/document.js";
import { sampleAlt, sampleSvg } from "../../generated/scene.js";
import { failure, type MoteFxError, quote } from "../common/errors.js";
import type { TextArea } from "../text/text-source.js";
import type { ReadScene } from "./load.js";
import { WordsSource } from "./words.js";

export interface Located<Source = File | string | WordsSource> {
  readonly src: Source;
  readonly alt?: string;
}

const samples = new Map<Art | undefined, Located<File>>();

function sampleOf(art: Art | undefined): Located<File> {
  if (!samples.has(art)) {
    const src = new File([sampleSvg(art)], `${art ?? "sample"}.svg`, { type: "image/svg+xml" });
    samples.set(art, { src, alt: sampleAlt(art) });
  }
  return samples.get(art) as Located<File>;
}

export function locate(picture: Picture, { address, files }: ReadScene): Located<File | string> {
  if (picture.kind === "sample") return sampleOf(picture.art);
  if (picture.kind === "url") return { src: new URL(picture.url, address).href };
  return { src: files.get(picture.id) as File | string };
}

export class SceneMedia {
  readonly #objectUrls = new Map<File, string>();
  readonly #words = new Map<string, WordsSource>();
  #sound: HTMLAudioElement | undefined;

  constructor(
    private readonly scene: ReadScene,
    private readonly area: TextArea,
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

  /** The same source each time, so that it stays loaded. */
  ofStep({ words, picture }: ResolvedStep): Located | undefined {
    if (!words) return picture ? this.locate(picture) : undefined;
    const key = JSON.stringify(words);
    const src = this.#words.get(key) ?? new WordsSource(words, ASPECTS[this.scene.document.aspect], this.area);
    this.#words.set(key, src);
    return { src, alt: words.lines.join(" ") };
  }

  locate(picture: Picture): Located<File | string> {
    return locate(picture, this.scene);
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
