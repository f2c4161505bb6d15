/** A short stand-in for a text. Stored values are found by it, so it must not change. */
export function fingerprint(text = ""): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}
