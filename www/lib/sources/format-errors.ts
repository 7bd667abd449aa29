// Tells why, once the browser has refused a file as a picture.

import { failure, type MoteFxError } from "../common/errors.js";

/** `text` is its first bytes, in Latin-1. */
export async function whyUnreadable(name: string, text: string, isSvg: boolean): Promise<MoteFxError> {
  if (isSvg && !(await showsBlobs()))
    return failure("csp", `The Content Security Policy blocks ${name}. Add blob: to img-src, or give the SVG by URL.`);
  return failure("source-format", `${name} ${faultOf(name, text, isSvg)}.`);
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

function faultOf(name: string, text: string, isSvg: boolean): string {
  const unsupported = (format: string): string =>
    `is ${format} that this browser cannot show. Save it as JPEG, PNG or WebP`;
  const noVertices = "is an OBJ model with no vertices. Export it again, with its mesh";
  if (/\.obj"$/i.test(name) && !/\0|^\s*</.test(text)) return noVertices;
  const causes: [RegExp, string][] = [
    [/^.{4}ftyp(hei|hev|m[is]f1(?!.{0,24}avif))/s, unsupported("a HEIC picture")],
    [/^(II\*\0|MM\0\*)/, unsupported("a TIFF or camera raw file")],
    [/^%PDF/, unsupported("a PDF")],
    [/^8BPS/, unsupported("a Photoshop file")],
    [/^(PK.{3}\0|7z¼¯|Rar!)/s, "is an archive, such as a zip. Unpack it, and use the pictures in it"],
    [/^(glTF|ply\s|solid\s.*facet|Kaydara)/s, "is a model in a format other than OBJ. Export it as an OBJ"],
    [/^(.PNG|GIF8|ÿØÿ|RIFF.{4}WEBP|.{4}ftypavi)/s, "is a damaged or incomplete picture. Save or download it again"],
    [/^[^\0]{0,99}<(!doctype )?html/i, "is a web page, not a picture. Use the picture's own address or file"],
    [/^(mtllib \S|usemtl \S|v[nt] +[-.\d]|f( +-?\d[-\d/]*){3})/m, noVertices],
    [/^[^\0]*$/, "is text, not a picture. Use a JPEG, PNG, WebP, AVIF, GIF, SVG or OBJ"],
  ];
  return isSvg
    ? "is an SVG that is not well formed or has no xmlns. Export it again"
    : (causes.find(([pattern]) => pattern.test(text))?.[1] ?? unsupported("in a format"));
}
