// Reading files into a session.
import type { Mutation } from "../engine/durable-session";
import { formatCount } from "../ui";
import type { InputFile } from "./files";
import type { Report } from "./store";

const SNAPSHOT_LIMIT_BYTES = 64e6;

/** A browser cannot read a file again once it has changed on disk, as it will on the next run. */
async function snapshot(files: File[]): Promise<void> {
  if (files.reduce((total, file) => total + file.size, 0) > SNAPSHOT_LIMIT_BYTES) return;
  for (const [index, file] of files.entries()) {
    files[index] = await file.arrayBuffer().then(
      (bytes) => new File([bytes], file.name),
      () => file,
    );
  }
}

/** The mutation that reads files into a session. */
export function loading(inputs: InputFile[], report: Report): Mutation {
  // Browsers list a folder in any order, and the same files should give the same view.
  const sorted = inputs.toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  const files = sorted.map(({ file }) => file);
  const paths = sorted.map(({ path }) => path);
  let copied: Promise<void> | undefined;
  return async (session) => {
    await session.load(files, paths, (done: number, total: number, path: string) =>
      report(total > 0 ? done / total : undefined, path),
    );
    copied ??= snapshot(files);
  };
}

/** The folder that holds all the files, or else the first file and how many others there are. */
export function titleOf(files: InputFile[]): string {
  const [first = "", ...others] = new Set(files.map(({ path }) => path.split("/")[0]));
  return others.length === 0 ? first : `${first} and ${formatCount(others.length)} more`;
}
