// Checked before anything is built, since a wrong version would otherwise fail minutes later, and say less.

const partsOf = (text) => /(\d+)\.(\d+)/.exec(text).slice(1).map(Number);

/** Vite and rolldown need `require` of ES modules, which came in 20.19 and 22.12. */
export function nodeAdvice(version) {
  const [major, minor] = partsOf(version);
  const isFine = major === 20 ? minor >= 19 : major === 22 ? minor >= 12 : major > 22;
  return isFine ? undefined : `Node ${version} cannot build motefx. Install Node 22.12 or later, or 20.19.`;
}

/** `version` is what `rustc --version` prints. */
export function rustAdvice(version, least) {
  const [[, minor], [, leastMinor]] = [version, least].map(partsOf);
  return minor >= leastMinor ? undefined : `motefx needs Rust ${least}, and this is ${version}. Run: rustup update`;
}
