import { Check, Eye, PencilLine, X } from "lucide-preact";
import { usePaneState, useQuery, useStore } from "../app/context";
import { vocabulary, type Words } from "../app/words";
import type { Advice, Strategy, Suggestion } from "../generated/suspectra.js";
import { attempt, Button, ErrorNotice, plural, Section, Select, type Option } from "../ui";

const SUGGESTIONS = 3;

const STRATEGIES: Option<Strategy>[] = [
  { value: "auto", label: "Fewest lines to read (auto)" },
  { value: "cover-top", label: "Run the top line (cover-top)" },
  { value: "fdg", label: "Split and cover (fdg)" },
  { value: "info-gain", label: "Information gain" },
  { value: "random", label: "Random" },
];

/** The tests to run next, each with its reason and buttons for its outcome. */
export function RunNext() {
  const words = vocabulary(useStore().overview.value);
  const [saved, setStrategy] = usePaneState<string>("feedback.strategy", "auto");
  const strategy = STRATEGIES.find(({ value }) => value === saved)?.value ?? "auto";
  const { data: advice, error } = useQuery(
    (session) => session.suggest({ count: SUGGESTIONS, strategy, seed: 0 }),
    [strategy],
  );
  if (!advice) return error === undefined ? null : <ErrorNotice error={error} />;
  return (
    <div class="stack">
      <div class="row feedback-bar">
        <p class="grow">{headline(advice, words)}</p>
        {advice.candidates > 0 && (
          <Select label="Choose by" value={strategy} options={STRATEGIES} onChange={setStrategy} />
        )}
      </div>
      <AdviceView advice={advice} />
    </div>
  );
}

function headline({ suggestions, candidates }: Advice, { trial, act, result }: Words): string {
  if (candidates === 0) return `Every ${trial} with coverage has its ${result} already.`;
  const waiting = `${plural(candidates, trial)} with no ${result} yet`;
  if (suggestions.length === 0) return `Of ${waiting}, none runs a suspicious line.`;
  return `Of ${waiting}, ${act} these first:`;
}

function AdviceView({ advice }: { advice: Advice }) {
  const { trial } = vocabulary(useStore().overview.value);
  const { suggestions, write } = advice;
  return (
    <>
      {write && (
        <div class="feedback-card feedback-write row">
          <PencilLine />
          <p class="grow">
            <strong>A {trial} to write.</strong> {write.text}
          </p>
        </div>
      )}
      {suggestions.length > 0 && (
        // Unkeyed, so that the focus stays on the first card's button from one round to the next.
        <ol class="feedback-suggestions stack" aria-label="Suggestions" aria-live="polite">
          {suggestions.map((suggestion, index) => (
            <SuggestionCard suggestion={suggestion} previous={suggestions[index - 1]} />
          ))}
        </ol>
      )}
    </>
  );
}

function SuggestionCard({
  suggestion,
  previous,
}: {
  suggestion: Suggestion;
  previous?: Suggestion;
}) {
  const store = useStore();
  const { test: name, id, reason } = suggestion;
  return (
    <li class={`feedback-card feedback-suggestion ${previous ? "" : "best"}`}>
      <div>
        {store.summary.value?.oracle === "groups" ? (
          <strong class="mono">{name}</strong>
        ) : (
          <button type="button" class="link mono" onClick={() => store.selectTest(id)}>
            {name}
          </button>
        )}
        <p class="muted">{reason === previous?.reason ? "Likewise." : reason}</p>
      </div>
      {suggestion.held_back ? (
        <Button
          icon={Eye}
          once
          aria-label={`Reveal ${name}`}
          onClick={() => attempt(() => store.changeChoices((session) => session.reveal(name)))}
        >
          Reveal
        </Button>
      ) : (
        <OutcomeButtons name={name} />
      )}
    </li>
  );
}

function OutcomeButtons({ name }: { name: string }) {
  const store = useStore();
  const words = vocabulary(store.overview.value);
  const button = (failed: boolean, label: string) => (
    <Button
      icon={failed ? X : Check}
      class={failed ? "feedback-failed" : "feedback-passed"}
      aria-label={`${label}: ${name}`}
      once
      onClick={() =>
        attempt(() => store.changeChoices((session) => session.enterOutcome(name, failed)))
      }
    >
      {label}
    </Button>
  );
  return (
    <div class="row">
      {button(false, words.passed)}
      {button(true, words.failed)}
    </div>
  );
}

/** Lets a person enter the outcome of any test that has none, suggested or not. */
export function EnterOutcome({ test }: { test: number }) {
  const { data } = useQuery((session) => session.testView(test), [test]);
  if (data?.outcome !== "unknown") return null;
  return (
    <Section title="Enter its outcome">
      <OutcomeButtons name={data.name} />
    </Section>
  );
}
