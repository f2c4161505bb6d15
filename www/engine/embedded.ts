/** The bytes of a `?packed` import. */
export function unpack(packed: string): Promise<ArrayBuffer> {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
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
