import { useQuery, useStore } from "../../app/context";
import { formatCount, OutcomeMark, plural, Section } from "../../ui";
import { placeLabel } from "../place";

/** A failing test beside the passing one that is most like it. */
export function ContrastPanel({ test }: { test: number }) {
  const store = useStore();
  const { data } = useQuery((session) => session.contrast(test), [test]);
  if (!data) return null;
  const { passing, name, both, only_failing, only_passing, partings } = data;
  return (
    <Section title="The most similar passing test">
      <button type="button" class="link detail-name" onClick={() => store.selectTest(passing)}>
        {name}
      </button>
      <p class="muted">
        {partings.length === 0
          ? `Both run the same ${plural(both, "line")}, so only their values differ.`
          : `Both run ${plural(both, "line")}. Only the failing test runs ${formatCount(only_failing)}, and only the passing one ${formatCount(only_passing)}. They part at:`}
      </p>
      {partings.length > 0 && (
        <ul class="detail-partings" aria-label="Where they part">
          {partings.map(({ line: { place, code }, run_by }) => (
            <li>
              <OutcomeMark outcome={run_by} />
              <button
                type="button"
                class="link"
                title={place.name}
                onClick={() => store.navigate({ tab: "source", element: place.element })}
              >
                {placeLabel(place)}
              </button>
              <code class="muted small truncate">{code}</code>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
