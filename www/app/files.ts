import { engine } from "../engine/engine";
import { unpackFolder } from "../engine/embedded";

/** A file, with its path from whatever was dropped or picked. */
export interface InputFile {
  path: string;
  file: File;
}

export function textFile(path: string, text: string): InputFile {
  return { path, file: new File([text], path) };
}

/** The files of a `?folder` import. */
export async function folderFiles(packed: string): Promise<InputFile[]> {
  return Object.entries(await unpackFolder(packed)).map(([path, text]) => textFile(path, text));
}

/** The core judges a folder by its path below the one that was given. */
function skipsFolder(path: string): Promise<boolean> {
  return engine.core.skipsFolder(path.slice(path.indexOf("/") + 1));
}

/** The files of an `<input>`. A picked folder lists everything, so it is filtered afterwards. */
export async function pickedFiles(list: Iterable<File>): Promise<InputFile[]> {
  const files = [...list].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  const verdicts = new Map<string, Promise<boolean>>();
  const isSkipped = (path: string): Promise<boolean> => {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    // The folder that was picked is read whatever its name.
    if (!folder.includes("/")) return Promise.resolve(false);
    const verdict =
      verdicts.get(folder) ?? isSkipped(folder).then((is) => is || skipsFolder(folder));
    verdicts.set(folder, verdict);
    return verdict;
  };
  const skipped = await Promise.all(files.map(({ path }) => isSkipped(path)));
  return files.filter((_, index) => !skipped[index]);
}

/** The files of a drop or a paste. Call it during the event: the data is gone afterwards. */
export async function transferredFiles(transfer: DataTransfer): Promise<InputFile[]> {
  const found = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map(async (item) => {
      const entry = item.webkitGetAsEntry();
      if (entry?.isDirectory) return readFolder(entry as FileSystemDirectoryEntry);
      const file = item.getAsFile();
      return file ? [{ path: file.name, file }] : [];
    });
  return (await Promise.all(found)).flat();
}

async function readFolder(folder: FileSystemDirectoryEntry): Promise<InputFile[]> {
  const reader = folder.createReader();
  const found: Promise<InputFile[]>[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return (await Promise.all(found)).flat();
    found.push(...batch.map(readEntry));
  }
}

async function readEntry(entry: FileSystemEntry): Promise<InputFile[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isDirectory) {
    return (await skipsFolder(path)) ? [] : readFolder(entry as FileSystemDirectoryEntry);
  }
  const file = await new Promise<File>((resolve, reject) =>
    (entry as FileSystemFileEntry).file(resolve, reject),
  );
  return [{ path, file }];
}
