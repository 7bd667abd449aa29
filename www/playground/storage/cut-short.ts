// Tells a file whose end is missing. A browser shows what there is of one, and says nothing.

function jpegLacksEnd(view: DataView): boolean {
  let at = 2;
  // The segments before the scan are skipped whole, since one may hold a small JPEG with an end of its own.
  while (at + 4 <= view.byteLength && view.getUint8(at) === 0xff && view.getUint16(at) !== 0xffda)
    at += view.getUint16(at) === 0xffff ? 1 : 2 + view.getUint16(at + 2);
  while (at + 2 <= view.byteLength && view.getUint16(at) !== 0xffd9) at++;
  return at + 2 > view.byteLength;
}

function pngLacksEnd(view: DataView): boolean {
  const IEND = 0x49454e44;
  let at = 8;
  while (at + 8 <= view.byteLength && view.getUint32(at + 4) !== IEND) at += 12 + view.getUint32(at);
  return at + 8 > view.byteLength;
}

function gifLacksEnd(view: DataView): boolean {
  return view.getUint16(view.byteLength - 2) !== 0x003b;
}

/** A recorder that cannot go back to the header leaves the largest size there. */
function riffLacksEnd(view: DataView): boolean {
  const size = view.getUint32(4, true);
  return size < 0x7fff_0000 && size > view.byteLength;
}

function boxesLackEnd(view: DataView): boolean {
  let at = 0;
  while (at + 16 <= view.byteLength) {
    const given = view.getUint32(at);
    const size = given === 1 ? Number(view.getBigUint64(at + 8)) : given;
    // The last box need not give its size.
    if (size < 8) return false;
    at += size;
  }
  return at > view.byteLength;
}

/** By the ending that the content has. */
const CHECKS: Record<string, (view: DataView) => boolean> = {
  jpg: jpegLacksEnd,
  png: pngLacksEnd,
  apng: pngLacksEnd,
  gif: gifLacksEnd,
  webp: riffLacksEnd,
  wav: riffLacksEnd,
  avif: boxesLackEnd,
  mp4: boxesLackEnd,
  m4a: boxesLackEnd,
  m4v: boxesLackEnd,
  mov: boxesLackEnd,
};

/** For a file that the browser could open. */
export function isCutShort(bytes: ArrayBuffer, ending: string): boolean {
  return CHECKS[ending]?.(new DataView(bytes)) ?? false;
}
