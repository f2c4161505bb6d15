import { useStore } from "../app/context";
import { Parts } from "../app/parts";
import { slot } from "../app/slots";
import { Sentence } from "../ui";

/** The result in words: what fails, where to start, and why there. */
export function Answer() {
  const store = useStore();
  const answer = store.summary.value?.answer;
  if (!answer) {
    return (
      <div class="answer" aria-live="polite">
        <h1>There is no ranking yet.</h1>
      </div>
    );
  }
  return (
    <div class="answer" aria-live="polite">
      <h1>
        {answer.situation} {answer.opening}{" "}
        <span class="answer-place">
          <button type="button" class="link" onClick={() => store.selectElement(answer.start)}>
            {answer.place}
          </button>
          .
        </span>
      </h1>
      {answer.experiment && (
        <p class="answer-finding">
          <Sentence parts={answer.experiment.parts} />
        </p>
      )}
      <div class="answer-detail">
        {[answer.reason, ...answer.remarks, ...answer.advice].join(" ")}{" "}
        <Parts of={slot("answer")} />
      </div>
    </div>
  );
}

/** The controls that change the ranking. */
export function Toolbar() {
  if (!useStore().overview.value?.has_coverage) return null;
  return (
    <div class="toolbar" role="group" aria-label="Ranking settings">
      <Parts of={slot("toolbar")} />
    </div>
  );
}
