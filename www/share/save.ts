import type { Store } from "../app/store";
import type { ExportFormat, ExportOptions } from "../generated/suspectra.js";
import { download, formatBytes, toast } from "../ui";
import { keep } from "./keeper";
import { pageSource } from "./page";
import { savedView } from "./saved-view";
import { setWorkInFile } from "./work";

export type FileFormat = Exclude<ExportFormat, "link">;

const FILES: Record<FileFormat, { ending: string; type: string }> = {
  html: { ending: ".html", type: "text/html" },
  json: { ending: ".json", type: "application/json" },
  csv: { ending: "-ranking.csv", type: "text/csv" },
  markdown: { ending: ".md", type: "text/markdown" },
  sarif: { ending: ".sarif", type: "application/sarif+json" },
};

export async function exportText(store: Store, format: ExportFormat, options: ExportOptions) {
  const view = await savedView(store);
  const page = format === "html" ? pageSource() : undefined;
  return store.query((session) => session.exportAs(format, { ...options, view, page }));
}

function fileName(title: string, ending: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return ["suspectra", ...words].join("-").slice(0, 60) + ending;
}

/** Downloads the analysis, or its ranking. */
export async function saveFile(store: Store, format: FileFormat, options: ExportOptions = {}) {
  const { ending, type } = FILES[format];
  const text = await store.withTask("Saving", () => exportText(store, format, options));
  // Without a byte-order mark, Excel reads CSV in a local code page.
  const needsMark = format === "csv" && /\P{ASCII}/u.test(text);
  const content = new Blob([needsMark ? "\uFEFF" : "", text]);
  const name = fileName(store.title.peek(), ending);
  download(name, content, type);
  toast(`Saved ${name} (${formatBytes(content.size)}).`, "success");
  if ((format === "html" || format === "json") && !options.without_notes) {
    setWorkInFile(store, true);
    void keep(store);
  }
}
