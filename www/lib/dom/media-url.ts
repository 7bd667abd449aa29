/** The file that an <audio> or a <video> plays, also before it has chosen one. Empty if it names none. */
export function addressOf(element: HTMLMediaElement): string {
  return element.currentSrc || element.src || element.querySelector("source")?.src || "";
}
