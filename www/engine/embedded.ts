import { XzReadableStream } from "xz-decompress";

/** A packed part of the page. A shared analysis has no "extras": the classroom, studies and hooks. */
export function pagePart(
  name: "core" | "main" | "extras" | `python-${string}`,
): string | undefined {
  return document.getElementById(`page-${name}`)?.textContent;
}

/** The digits of base 85 run from "#" upwards, and leave out "<" and the backslash. */
function digit(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code - 35 - Number(code > 60) - Number(code > 92);
}

/** The bytes of a `?packed` import. */
export function unpack(packed: string): Promise<ArrayBuffer> {
  const words = new DataView(new ArrayBuffer(((packed.length - 1) / 5) * 4));
  for (let word = 0; word < words.byteLength / 4; word++) {
    let value = 0;
    for (let place = 1; place <= 5; place++) value = value * 85 + digit(packed, word * 5 + place);
    words.setUint32(word * 4, value);
  }
  const bytes = new Uint8Array(words.buffer, 0, words.byteLength - digit(packed, 0));
  return new Response(new XzReadableStream(new Blob([bytes]).stream())).arrayBuffer();
}

/** The files of a `?folder` import, as text by relative path. */
export async function unpackFolder(packed: string): Promise<Record<string, string>> {
  return JSON.parse(new TextDecoder().decode(await unpack(packed))) as Record<string, string>;
}

/** Starts a `?worker` import. */
export function spawn(script: string): Worker {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  return worker;
}
