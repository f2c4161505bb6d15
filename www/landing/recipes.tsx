import { useState } from "preact/hooks";
import { useAsync } from "../app/context";
import { engine } from "../engine/engine";
import { CodeBlock, ErrorNotice, Tabs } from "../ui";

/** The commands that record a run, for each ecosystem. */
export function Recipes() {
  const { data: recipes = [], error } = useAsync(() => engine.core.recipes(), []);
  const [chosen, choose] = useState<string>();
  const recipe = recipes.find(({ id }) => id === chosen) ?? recipes[0];
  if (error) return <ErrorNotice error={error} />;
  return (
    <section class="stack">
      <h2>How do I get these files?</h2>
      {recipe && (
        <div class="card landing-recipes">
          <Tabs
            label="Ecosystems"
            tabs={recipes.map(({ id, title }) => ({ id, label: title }))}
            selected={recipe.id}
            onSelect={choose}
          >
            <div class="stack padded">
              <CodeBlock text={recipe.commands} />
              <p>{recipe.then}</p>
              {recipe.shortcut && (
                <>
                  <p class="muted">Or, with Suspectra's command line:</p>
                  <CodeBlock text={recipe.shortcut} />
                </>
              )}
            </div>
          </Tabs>
        </div>
      )}
    </section>
  );
}
