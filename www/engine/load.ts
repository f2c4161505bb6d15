// Runs in the worker. The core reads files synchronously, which leaves the browser idle while it parses.
// So small files are fetched ahead, several at a time, and a large matrix is streamed into one reused buffer.
import { Feed, type Session } from "../generated/suspectra.js";

type Progress = (done: number, total: number, path: string) => void;

const SMALL_BYTES = 1 << 20;
const FILES_AHEAD = 32;
const LARGE_BYTES = 16 << 20;
const PIECE_BYTES = 1 << 20;

async function stream(session: Session, feed: Feed, file: Blob, report: (done: number) => void) {
  try {
    const reader = file.stream().getReader({ mode: "byob" });
    let buffer = new ArrayBuffer(PIECE_BYTES);
    for (let position = 0; ;) {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return feed.finish(session);
      if (!feed.push(value)) return await reader.cancel().then(() => false);
      report((position += value.length));
      buffer = value.buffer;
    }
  } catch (error) {
    // A trap has ended the core. Any other failure is met again, and reported, by the ordinary reader.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return false;
  }
}

async function streamIfMatrix(
  session: Session,
  file: Blob,
  path: string,
  report: (done: number) => void,
) {
  const feed = new Feed(path);
  const isRead = await stream(session, feed, file, report);
  feed.free();
  return isRead;
}

/** A file that cannot be fetched is met again, and reported, by the ordinary reader. */
function fetchIfSmall(file?: Blob) {
  return file && file.size <= SMALL_BYTES ? file.arrayBuffer().catch(() => undefined) : undefined;
}

/** Does what `session.load` does. */
export async function load(session: Session, files: Blob[], paths: string[], report: Progress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const ahead = files.slice(0, FILES_AHEAD).map(fetchIfSmall);
  const rest: [Blob[], string[]] = [[], []];
  let before = 0;
  for (const [index, file] of files.entries()) {
    const path = paths[index] ?? "";
    const progress = (done: number) => report(before + done, total, path);
    ahead.push(fetchIfSmall(files[index + FILES_AHEAD]));
    const bytes = await ahead.shift();
    if (bytes) {
      progress(0);
      session.loadAhead(path, new Uint8Array(bytes));
    }
    if (
      bytes ||
      (file.size >= LARGE_BYTES && (await streamIfMatrix(session, file, path, progress)))
    ) {
      before += file.size;
    } else {
      rest[0].push(file);
      rest[1].push(path);
    }
  }
  session.load(...rest, (done, _total, path) => report(before + done, total, path));
}
