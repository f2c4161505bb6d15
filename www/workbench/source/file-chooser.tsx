import { signal } from "@preact/signals";
import { useEffect, useId, useState } from "preact/hooks";
import { useStore } from "../../app/context";
import type { Store } from "../../app/store";
import { Dialog, Empty, heatColor, plural } from "../../ui";
import { PagedList } from "../paged-list";
import { SearchBox } from "../search-box";
import { LongName } from "../trial";

/** The store whose Source pane has the chooser open. */
export const isChoosingFile = signal<Store | null>(null);

export function FileChooser() {
  const store = useStore();
  const searchId = useId();
  const [text, setText] = useState("");
  const [cursor, setCursor] = useState(0);
  const close = () => (isChoosingFile.value = null);
  useEffect(() => document.getElementById(searchId)?.focus(), []);
  return (
    <Dialog title="Open a file" onClose={close}>
      <div class="row">
        <SearchBox
          id={searchId}
          label="Search paths"
          value={text}
          onChange={(text) => {
            setText(text);
            setCursor(0);
          }}
        />
      </div>
      <div class="source-files">
        <PagedList
          label="Files, most suspicious first"
          rowHeight={32}
          ask={(session, start, count) => session.filePage(text, start, count)}
          inputs={[text]}
          selected={cursor}
          row={(file) => (
            <>
              <i class="detail-swatch" style={{ background: heatColor(file.heat) }} />
              <LongName name={file.path} />
              <span class="grow" />
              <span class="badge">{plural(file.lines, "line")}</span>
            </>
          )}
          onSelect={(file, stepping, index) => {
            if (stepping) return setCursor(index);
            store.navigate({ element: file.hottest });
            close();
          }}
          empty={<Empty title="No file matches" />}
        />
      </div>
    </Dialog>
  );
}
