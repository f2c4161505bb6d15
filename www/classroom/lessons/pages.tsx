import { ArrowRight, Download, RotateCcw } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, OutcomeMark } from "../../ui";
import { OtherLanguage } from "../parts/other-language";
import { HandIn } from "../teaching/hand-in";
import { LESSONS, type Lesson } from "./lessons";
import { forget, isSolved, progress, workOn } from "./progress";
import { LessonContext } from "./steps";

export function LessonList() {
  const [handingIn, setHandingIn] = useState(false);
  return (
    <div class="page stack">
      <h1>Some tests fail. Which line is to blame?</h1>
      <p class="classroom-prose">
        {LESSONS.length} short lessons on fault localization. In each you predict, see what happens,
        and then try it yourself. Every program really runs, here in your browser.
      </p>
      <OtherLanguage />
      <ol class="classroom-lessons">
        {LESSONS.map(({ id, title, summary, minutes }, index) => (
          <li>
            <a class="card" href={`#classroom/lesson/${id}`}>
              <span class="number">{index + 1}</span>
              <span class="grow">
                <strong>{title}</strong>
                <span class="muted">{summary}</span>
              </span>
              {isSolved(workOn(id)) ? (
                <OutcomeMark outcome="passed" label="Done" />
              ) : (
                <span class="muted small">{minutes} min</span>
              )}
            </a>
          </li>
        ))}
      </ol>
      {progress.value.length > 0 && (
        <div class="row">
          <Button icon={Download} onClick={() => setHandingIn(true)}>
            Hand in your answers
          </Button>
          <span class="muted">This browser keeps them until you clear your work.</span>
        </div>
      )}
      {handingIn && <HandIn onClose={() => setHandingIn(false)} />}
    </div>
  );
}

export function LessonPage({ lesson }: { lesson: Lesson }) {
  const [round, setRound] = useState(0);
  const number = LESSONS.indexOf(lesson) + 1;
  const next = LESSONS[number];
  const work = workOn(lesson.id);
  const restart = () => {
    forget(lesson.id);
    setRound(round + 1);
  };
  return (
    <div class="page stack classroom-wide">
      <div class="row">
        <h1 class="grow">
          <span class="muted">Lesson {number}:</span> {lesson.title}
        </h1>
        {work && (
          <Button kind="quiet" icon={RotateCcw} onClick={restart}>
            Start again
          </Button>
        )}
        <a
          class={isSolved(work) ? "button primary" : "button quiet"}
          href={next ? `#classroom/lesson/${next.id}` : "#classroom/game"}
        >
          {next ? `Next: ${next.title}` : "Next: the game"}
          <ArrowRight />
        </a>
      </div>
      <LessonContext.Provider value={lesson.id}>
        <lesson.component key={round} />
      </LessonContext.Provider>
    </div>
  );
}
