import { useState } from "preact/hooks";
import { useAsync, useStore } from "../app/context";
import { engine } from "../engine/engine";
import type { LoopSettings } from "../generated/suspectra.js";
import { MarkList } from "./marks";
import { isReplaying, LoopControls, StartReplay } from "./replay";
import { RunNext } from "./run-next";
import { Timeline } from "./timeline";

export function NextPane() {
  const store = useStore();
  const defaults = useAsync(() => engine.core.defaultLoopSettings(), []).data;
  const [changed, setSettings] = useState<LoopSettings>();
  const settings = changed ?? defaults;
  const loop = settings && <LoopControls settings={settings} onChange={setSettings} />;
  return (
    <div class="padded feedback-pane">
      <RunNext />
      <Timeline settings={changed} />
      {isReplaying(store) ? loop : <StartReplay />}
      <MarkList />
    </div>
  );
}
