import { useStore } from "../app/context";
import { isGreen } from "../app/overview";
import { Parts } from "../app/parts";
import { slot } from "../app/slots";
import { Sentence } from "../ui";

/** The result in words: what fails, where to start, and why there. */
export function Answer() {
  const store = useStore();
  const answer = store.summary.value?.answer;
  if (!answer) {
    const obstacle = store.summary.value?.obstacle;
    const green = isGreen(obstacle) ? obstacle : undefined;
    return (
      <div class="answer" aria-live="polite">
        <h1>{green?.message ?? "There is no ranking yet."}</h1>
        {green && <p class="answer-detail">Is something still wrong? {green.hint}</p>}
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
        {[answer.reason, ...answer.remarks].join(" ")} <Parts of={slot("answer")} />
      </div>
      {answer.advice.length > 0 && (
        <p class="answer-finding">
          <strong>What would help:</strong> {answer.advice.join(" ")}
        </p>
      )}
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
