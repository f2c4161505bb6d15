import { Download, Share2, ShieldCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { useQuery, useStore } from "../app/context";
import { describeError } from "../engine/errors";
import type { ExportOptions, ExportPreview } from "../generated/suspectra.js";
import {
  attempt,
  Button,
  Checkbox,
  CopyButton,
  Dialog,
  ErrorNotice,
  formatBytes,
  formatCount,
  plural,
  remembered,
} from "../ui";
import { linkTo } from "./page";
import { exportText, saveFile, type FileFormat } from "./save";

/** What was left out once stays left out, so that a later export does not leak it. */
const leftOut = remembered<ExportOptions>("share-options", {});

export function ShareButton() {
  const [open, setOpen] = useState(false);

  return (
    <>
      <Button kind="primary" icon={Share2} onClick={() => setOpen(true)}>
        Share
      </Button>
      {open && (
        <ShareDialog
          options={leftOut.value}
          onChange={(options) => (leftOut.value = options)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

interface Choosing {
  options: ExportOptions;
  onChange: (options: ExportOptions) => void;
}

function ShareDialog({ onClose, ...choosing }: Choosing & { onClose: () => void }) {
  const store = useStore();
  const { options } = choosing;
  const { data: preview, error } = useQuery((session) => session.previewExport({}));
  // A button that is disabled while it saves would drop the focus out of the dialog.
  const save = (format: FileFormat, then?: () => void) => {
    if (!store.task.peek()) attempt(() => saveFile(store, format, options).then(then));
  };
  const saver = (format: FileFormat, label: string) => (
    <Button
      icon={Download}
      disabled={format !== "json" && !store.summary.value?.answer}
      onClick={() => save(format)}
    >
      {label}
    </Button>
  );

  return (
    <Dialog
      title="Share this analysis"
      onClose={onClose}
      actions={
        <>
          <span class="muted small grow">One file that opens offline, on this view.</span>
          <Button
            kind="primary"
            icon={Download}
            disabled={!preview}
            onClick={() => save("html", onClose)}
          >
            Save as HTML
          </Button>
        </>
      }
    >
      {error !== undefined && <ErrorNotice error={error} />}
      {preview && <Contents preview={preview} {...choosing} />}
      {preview && (
        <div class="share-forms">
          <span class="muted">Link</span>
          <Link options={options} />
          <span class="muted">Data</span>
          <div class="row">{saver("json", "JSON")}</div>
          <span class="muted">Ranking</span>
          <div class="row">
            {saver("csv", "CSV")}
            {saver("markdown", "Markdown")}
            {saver("sarif", "SARIF")}
          </div>
        </div>
      )}
    </Dialog>
  );
}

function Contents({ preview, options, onChange }: Choosing & { preview: ExportPreview }) {
  const { tests, lines, marks, source_files, sources, messages, notes } = preview;
  const { home_mentions, secrets, foreign_sources } = preview;
  const part = (key: keyof ExportOptions, label: string, count: number, amount: string) => (
    <Checkbox
      checked={count > 0 && !options[key]}
      disabled={count === 0}
      onChange={(checked) => onChange({ ...options, [key]: !checked })}
    >
      {label} <span class="muted">· {count > 0 ? amount : "none"}</span>
    </Checkbox>
  );
  const sourceSize = `${plural(source_files, "file")}, ${formatBytes(preview.source_bytes)}`;
  return (
    <section class="stack share-contents">
      <h3>What goes in</h3>
      <p>
        The names, outcomes and coverage of {plural(tests, "test")} over {plural(lines, "line")},
        your settings{marks > 0 && `, ${plural(marks, "mark")}`} and this view.
      </p>
      {part("without_source", "Source code", source_files, sourceSize)}
      {source_files > 0 && !options.without_source && (
        <details class="share-sources small">
          <summary class="muted">Only the files that coverage refers to</summary>
          <ul class="mono" tabIndex={0}>
            {sources.map(({ path, bytes }) => (
              <li>
                {path} <span class="muted">{formatBytes(bytes)}</span>
              </li>
            ))}
            {source_files > sources.length && (
              <li>and {formatCount(source_files - sources.length)} more</li>
            )}
          </ul>
        </details>
      )}
      {part("without_messages", "Failure messages and traces", messages, plural(messages, "test"))}
      {part("without_notes", "Notes", notes, plural(notes, "note"))}
      <p class="share-assurance muted small">
        <ShieldCheck /> Home folders never go in
        {home_mentions > 0 && `: they are taken out in ${plural(home_mentions, "place")}`}.
        {secrets > 0 && ` ${plural(secrets, "secret")} ${secrets > 1 ? "are" : "is"} masked.`}
        {foreign_sources > 0 &&
          ` Source that git ignores or that is not the project's stays out: ${plural(foreign_sources, "file")}.`}
      </p>
    </section>
  );
}

function Link({ options }: { options: ExportOptions }) {
  const store = useStore();
  // A link made with other options is never shown: it could hold what was just left out.
  const { data, error } = useQuery(
    async () => ({ options, link: linkTo(await exportText(store, "link", options)) }),
    [options],
  );
  if (error !== undefined) return <p class="muted small">{describeError(error)}</p>;
  const link = data?.options === options ? data.link : "";
  return (
    <div>
      <div class="row share-link">
        <input
          class="grow mono"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton text={link} label="Copy link" />
      </div>
      <p class="muted small">
        {location.protocol === "file:"
          ? "Others open it by pasting it on the first screen of their copy of Suspectra."
          : "The data is in the link, after the #, and reaches no server."}
      </p>
    </div>
  );
}
