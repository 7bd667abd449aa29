import { failure } from "../common/errors.js";

/** A file that is kept in parts. One buffer cannot pass 2 GB, and a browser can keep Blobs on disk. */
export class BlobWriter {
  size = 0;
  #parts: Blob[] = [];

  /** At the end, or over what is at `position`. */
  async write(chunks: Uint8Array<ArrayBuffer>[], position = this.size): Promise<void> {
    const part = new Blob(chunks);
    const end = position + part.size;
    if (position >= this.size) {
      if (position > this.size) this.#parts.push(new Blob([new Uint8Array(position - this.size)]));
      this.#parts.push(part);
    } else {
      const whole = new Blob(this.#parts);
      this.#parts = [whole.slice(0, position), part, whole.slice(end)];
    }
    this.size = Math.max(this.size, end);
    // A Blob for which there was no room fails only when it is read.
    const reading = part.slice(-1).arrayBuffer();
    await reading.catch((cause) => {
      const room = `The browser has no room for more than ${Math.round(position / 1e6)} MB of this recording.`;
      throw failure("limit", `${room} Make it smaller or shorter, or free some disk space.`, cause);
    });
  }

  toBlob(type: string): Blob {
    return new Blob(this.#parts, { type });
  }
}
