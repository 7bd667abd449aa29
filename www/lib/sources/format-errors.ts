// Tells why, once the browser has refused a file as a picture.

import { failure, type MoteFxError } from "../common/errors.js";

/** `text` is its first bytes, in Latin-1. */
export async function whyUnreadable(name: string, text: string, isSvg: boolean): Promise<MoteFxError> {
  if (isSvg && !(await showsBlobs()))
    return failure("csp", `The Content Security Policy blocks ${name}. Add blob: to img-src, or give the SVG by URL.`);
  return failure("source-format", `${name} ${faultOf(text, isSvg)}.`);
}

/** Only a policy refuses the simplest SVG. */
function showsBlobs(): Promise<boolean> {
  const image = new Image();
  image.src = URL.createObjectURL(
    new Blob(['<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'], { type: "image/svg+xml" }),
  );
  return image
    .decode()
    .then(
      () => true,
      () => false,
    )
    .finally(() => URL.revokeObjectURL(image.src));
}

function faultOf(text: string, isSvg: boolean): string {
  const unsupported = (format: string): string =>
    `is ${format} that this browser cannot show. Save it as JPEG, PNG or WebP`;
  const causes: [RegExp, string][] = [
    [/^.{4}ftyp(hei|hev|m[is]f1(?!.{0,24}avif))/s, unsupported("a HEIC picture")],
    [/^(II\*\0|MM\0\*)/, unsupported("a TIFF or camera raw file")],
    [/^%PDF/, unsupported("a PDF")],
    [/^8BPS/, unsupported("a Photoshop file")],
    [/^(.PNG|GIF8|ÿØÿ|RIFF.{4}WEBP|.{4}ftypavi)/s, "is a damaged or incomplete picture. Save or download it again"],
    [/^.{0,99}<(!doctype )?html/is, "is a web page, not a picture. Use the picture's own address or file"],
    [/^[^\0]*$/, "is text, not a picture. Use a JPEG, PNG, WebP, AVIF, GIF, SVG or OBJ"],
  ];
  return isSvg
    ? "is an SVG that is not well formed or has no xmlns. Export it again"
    : (causes.find(([pattern]) => pattern.test(text))?.[1] ?? unsupported("in a format"));
}
