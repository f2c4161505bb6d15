import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAsync } from "../app/context";
import { pagePart, unpack } from "../engine/embedded";
import { engine } from "../engine/engine";
import type { Hook, Recipe } from "../generated/suspectra.js";
import { attempt, Button, CodeBlock, download, ErrorNotice, Segmented, Tabs } from "../ui";

const SHELLS = [
  { value: "posix", label: "Linux and macOS" },
  { value: "powershell", label: "PowerShell" },
] as const;

function HookSteps({ hook, posix }: { hook: Hook; posix: string }) {
  const [shell, choose] = useState<(typeof SHELLS)[number]["value"]>(
    navigator.userAgent.includes("Windows") ? "powershell" : "posix",
  );
  const save = async () => {
    const { packedHooks } = await import("./hook-files");
    download(hook.file, await unpack(packedHooks[hook.file] ?? ""), "application/octet-stream");
  };
  return (
    <>
      <p>Save the hook in your project's folder, and run the tests there with it.</p>
      <div class="row">
        {pagePart("extras") ? (
          <Button icon={Download} onClick={() => attempt(save)}>
            {hook.file}
          </Button>
        ) : (
          <span class="muted">
            A shared analysis has no hooks. Get {hook.file} from suspectra.html.
          </span>
        )}
        <Segmented label="Shell" options={SHELLS} value={shell} onChange={choose} />
      </div>
      <CodeBlock text={shell === "posix" ? posix : hook.powershell} />
    </>
  );
}

function Steps({ recipe: { hook, commands, then, shortcut } }: { recipe: Recipe }) {
  return (
    <div class="stack padded">
      {hook ? <HookSteps hook={hook} posix={commands} /> : <CodeBlock text={commands} />}
      <p>{then}</p>
      {shortcut && (
        <>
          <p class="muted">Or, with Suspectra's command line:</p>
          <CodeBlock text={shortcut} />
        </>
      )}
    </div>
  );
}

/** How to record a run with each test runner, starting at the recipe with the id `first`. */
export function Recipes({ first }: { first?: string }) {
  const { data: recipes = [], error } = useAsync(() => engine.core.recipes(), []);
  const [chosen, choose] = useState(first);
  const recipe = recipes.find(({ id }) => id === chosen) ?? recipes[0];
  if (error) return <ErrorNotice error={error} />;
  return recipe ? (
    <div class="card imports-recipes">
      <Tabs
        label="Test runners"
        tabs={recipes.map(({ id, title }) => ({ id, label: title }))}
        selected={recipe.id}
        onSelect={choose}
      >
        <Steps recipe={recipe} />
      </Tabs>
    </div>
  ) : null;
}
