import { Download } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { pageSource } from "../../share/page";
import { Button, download, Table } from "../../ui";
import { pageLanguage } from "../language";
import { LESSONS } from "../lessons/lessons";
import { OtherLanguage } from "../parts/other-language";
import { Submissions } from "./submissions";

interface Slot {
  minutes: number;
  what: ComponentChildren;
  ask: string;
}

const PLAN: Slot[] = [
  {
    minutes: 5,
    what: <a href="#classroom/by-hand">A spectrum by hand, on the projector</a>,
    ask: "Which line would you blame, and which one click would change your mind?",
  },
  ...LESSONS.map(({ id, title, minutes, discuss }, index) => ({
    minutes,
    what: (
      <a href={`#classroom/lesson/${id}`}>
        Lesson {index + 1}: {title}
      </a>
    ),
    ask: discuss,
  })),
  {
    minutes: 8,
    what: <a href="#classroom/game">The game, all on the same number</a>,
    ask: "When is one more test worth more than reading a line?",
  },
  {
    minutes: 5,
    what: "Hand in, and set an exercise",
    ask: "Where in your own projects would you trust a ranking?",
  },
];

const startOf = (index: number) => PLAN.slice(0, index).reduce((sum, s) => sum + s.minutes, 0);

export function Guide() {
  return (
    <div class="page stack">
      <h1>For teachers</h1>
      <p class="classroom-prose">
        Give every student this one file. It opens in a browser, with no network and nothing to
        install. They need to read simple code. Turn on <b>Projector</b> for larger text, and take a
        show of hands on each prediction before anyone clicks.
      </p>
      <OtherLanguage />
      <div class="row">
        <Button
          icon={Download}
          onClick={() =>
            download(
              pageLanguage ? "suspectra-python.html" : "suspectra.html",
              pageSource(),
              "text/html",
            )
          }
        >
          Save a copy of this page
        </Button>
      </div>
      <section class="card stack">
        <h2>A plan for {startOf(PLAN.length)} minutes</h2>
        <Table
          label="Plan for the class"
          rows={PLAN}
          columns={[
            { title: "Minute", numeric: true, cell: (_, index) => startOf(index) },
            { title: "Do", cell: ({ what }) => what },
            { title: "Then ask", cell: ({ ask }) => ask },
          ]}
        />
      </section>
      <section class="card stack">
        <h2>Set an exercise</h2>
        <p>
          In the <a href="#classroom/playground">playground</a>, write a faulty program or take one
          from the Mutants tab. Then choose <b>Make an exercise</b>, hide the fault and any
          controls, and share it as a page, a small file or a link. A determined student can read
          what is hidden, so use it for practice and not for exams.
        </p>
      </section>
      <section class="card stack">
        <h2>Read what students hand in</h2>
        <Submissions />
      </section>
    </div>
  );
}
