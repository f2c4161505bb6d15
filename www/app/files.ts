import { engine } from "../engine/engine";
import { unpackFolder } from "../engine/embedded";
import { toast } from "../ui";

/** A file, with its path from whatever was dropped or picked. */
export interface InputFile {
  path: string;
  file: File;
}

export function textFile(path: string, text: string): InputFile {
  return { path, file: new File([text], path) };
}

/** The files of a `?folder` import, as if the folder had been dropped. */
export async function folderFiles(packed: string): Promise<InputFile[]> {
  const files = Object.entries(await unpackFolder(packed));
  return files.map(([path, text]) => textFile(`example/${path}`, text));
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

/** A file or a folder on disk, by either of the browsers' two interfaces. */
type DiskItem = { name: string } & (
  { file: () => Promise<File> } | { list: () => Promise<DiskItem[]> }
);

function fromHandle(handle: FileSystemFileHandle | FileSystemDirectoryHandle): DiskItem {
  const { name } = handle;
  if (handle.kind === "file") return { name, file: () => handle.getFile() };
  return { name, list: () => Array.fromAsync(handle.values(), fromHandle) };
}

function fromEntry(entry: FileSystemEntry): DiskItem {
  const { name } = entry;
  if (entry.isFile) {
    return {
      name,
      file: () => new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)),
    };
  }
  const list = async () => {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const items: DiskItem[] = [];
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (batch.length === 0) return items;
      items.push(...batch.map(fromEntry));
    }
  };
  return { name, list };
}

async function walk(item: DiskItem, path: string, stop?: AbortSignal): Promise<InputFile[]> {
  stop?.throwIfAborted();
  if ("file" in item) return [{ path, file: await item.file() }];
  const inside = (await item.list()).map(async (child) => {
    const childPath = `${path}/${child.name}`;
    if ("list" in child && (await skipsFolder(childPath))) return [];
    // A broken link or a locked folder should not cost the rest of the project.
    return walk(child, childPath, stop).catch(() => {
      if (!stop?.aborted) toast(`${childPath} could not be read, and was left out.`, "warning");
      return [];
    });
  });
  const files = (await Promise.all(inside)).flat();
  stop?.throwIfAborted();
  return files;
}

interface HandleSource {
  getAsFileSystemHandle?: () => Promise<FileSystemDirectoryHandle>;
}

/** The files of a drop or a paste. Call it during the event: the data is gone afterwards. */
export async function transferredFiles(
  transfer: DataTransfer,
  stop?: AbortSignal,
): Promise<InputFile[]> {
  const found = [...transfer.items].map(async (item: DataTransferItem & HandleSource) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) {
      const file = item.getAsFile();
      return file ? [{ path: file.name, file }] : [];
    }
    // Chromium cannot list entries for a page opened from disk, and only Chromium has handles.
    const handle = await item.getAsFileSystemHandle?.();
    return walk(handle ? fromHandle(handle) : fromEntry(entry), entry.name, stop);
  });
  return (await Promise.all(found)).flat();
}
