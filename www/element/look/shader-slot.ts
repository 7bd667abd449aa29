// Holds a layer's shader while its address changes. The last one that worked keeps running.

import type { ImportedShader } from "../engine/importer.js";
import { call, loadImporter, newId } from "../engine/runtime.js";
import type { MoteFxError } from "../errors.js";
import { FIXED_ATTRIBUTES } from "../player/options.js";
import { loadUrl } from "../source/url.js";

export class ShaderSlot {
  url = "";
  shader: ImportedShader | undefined;
  failure: MoteFxError | undefined;
  /** Never rejects. */
  loading: Promise<void> | undefined;
  #abort: AbortController | undefined;

  constructor(private readonly onChange: () => void) {}

  want(url: string): void {
    if (url === this.url) return;
    this.url = url;
    this.#abort?.abort();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    const finish = (shader: ImportedShader | undefined, failure?: MoteFxError): void => {
      if (signal.aborted) return;
      [this.shader, this.failure, this.loading] = [shader, failure, undefined];
      this.onChange();
    };
    this.failure = undefined;
    if (!url) finish(undefined);
    else {
      this.loading = loadImporter()
        .then((importer) =>
          importer.loadShader(
            url,
            { call, newId, loadUrl, fixedAttributes: [...FIXED_ATTRIBUTES, "blend", "opacity"] },
            signal,
          ),
        )
        .then(finish, (error) => finish(this.shader, error));
    }
  }

  blame(): void {
    try {
      this.shader?.blame();
    } catch (error) {
      [this.shader, this.failure] = [undefined, error as MoteFxError];
      this.onChange();
    }
  }
}
