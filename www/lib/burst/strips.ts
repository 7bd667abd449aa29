// The sprites of the bursts that are under way. Those with the same list share one strip.

import type { Drawing } from "../engine/drawing.js";
import { Rasterizer } from "../engine/rasterizer.js";
import { MAX_SPRITES, stripOf } from "../sources/sprite-strip.js";

export type Sprite = readonly [name: string, cell: HTMLCanvasElement];

/** In all strips. It is under the number of pictures that the engine can tell apart. */
const MOST_CELLS = 3 * MAX_SPRITES;

interface Strip {
  readonly sprites: readonly Sprite[];
  users: number;
}

export class Strips {
  /** By their place among the layer's imports. */
  readonly #strips: (Strip | undefined)[] = [];

  constructor(private readonly drawing: Drawing) {}

  cell(name: string): HTMLCanvasElement | undefined {
    return this.#sprites.find(([own]) => own === name)?.[1];
  }

  hasRoomFor(sprites: readonly Sprite[]): boolean {
    return this.#indexOf(sprites) >= 0 || this.#sprites.length + sprites.length <= MOST_CELLS;
  }

  /** Returns the strip's place, or nothing for no sprites. */
  take(sprites: readonly Sprite[]): number | undefined {
    if (!sprites.length) return undefined;
    const known = this.#indexOf(sprites);
    const nth = known >= 0 ? known : [...this.#strips, undefined].indexOf(undefined);
    const strip = this.#strips[nth] ?? { sprites, users: 0 };
    this.#strips[nth] = strip;
    strip.users++;
    if (known < 0) this.#send(nth, new Rasterizer(stripOf(sprites.map(([, cell]) => cell))));
    return nth;
  }

  release(nth: number | undefined): void {
    const strip = this.#strips[nth ?? -1];
    if (nth === undefined || !strip) return;
    strip.users--;
    if (strip.users) return;
    this.#strips[nth] = undefined;
    this.#send(nth, undefined);
  }

  get #sprites(): Sprite[] {
    return this.#strips.flatMap((strip) => strip?.sprites ?? []);
  }

  #indexOf(sprites: readonly Sprite[]): number {
    const namesOf = (list: readonly Sprite[]): string => list.map(([name]) => name).join(" ");
    return this.#strips.findIndex((strip) => strip && namesOf(strip.sprites) === namesOf(sprites));
  }

  #send(nth: number, rasterizer: Rasterizer | undefined): void {
    this.drawing.call((widget) => widget.setImport(0, nth, rasterizer));
  }
}
