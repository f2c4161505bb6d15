import { ArrowRight, Lock } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { useStore } from "../app/context";
import { PickButtons } from "../app/intake";
import { openExample, refusal } from "../app/open";
import { Parts } from "../app/parts";
import { slot } from "../app/slots";
import { Diagnostics } from "../imports/diagnostics";
import { Recipes } from "../imports/recipes";
import { attempt } from "../ui";
import "./landing.css";

export function FirstScreen() {
  const store = useStore();
  return (
    <div class="page landing">
      <div class="landing-hero">
        <h1>Find the line that makes your tests fail.</h1>
        <p>
          Drop a test run's coverage and see which lines to read first, why, and what to run next.
        </p>
      </div>
      <div class="stack">
        <DropArea />
        <Refusal />
        {store.summary.value && (
          <a class="landing-resume" href="#workbench">
            <span class="truncate">Back to {store.title.value}</span>
            <ArrowRight />
          </a>
        )}
      </div>
      <Examples />
      <Parts of={slot("startSections")} />
      <Entrances />
      <section class="stack">
        <h2>How do I get these files?</h2>
        <Recipes />
      </section>
    </div>
  );
}

/** Files can be dropped on any part of the page, so the reason for refusing them comes into sight. */
function Refusal() {
  const box = useRef<HTMLDivElement>(null);
  const diagnostics = refusal.value;
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), [diagnostics]);
  if (diagnostics.length === 0) return null;
  return (
    <div ref={box}>
      <Diagnostics diagnostics={diagnostics} />
    </div>
  );
}

/** A small spectrum, drawn as the picture of what goes in: lines of code, one of them hot. */
function Emblem() {
  const lines = [
    { indent: 0, width: 44, heat: 0 },
    { indent: 10, width: 58, heat: 2 },
    { indent: 20, width: 64, heat: 4 },
    { indent: 10, width: 36, heat: 1 },
  ];
  return (
    <svg class="landing-emblem" viewBox="0 0 84 45" aria-hidden="true">
      {lines.map(({ indent, width, heat }, row) => (
        <rect
          x={indent}
          y={row * 13}
          width={width}
          height="6"
          rx="3"
          fill={`var(--heat-${heat})`}
        />
      ))}
    </svg>
  );
}

function DropArea() {
  return (
    <div class="landing-drop">
      <Emblem />
      <h2>Drop coverage and test results here</h2>
      <p class="muted">Files, an archive or the whole project folder. You can paste, too.</p>
      <PickButtons primary="files" />
      <p class="landing-privacy muted small">
        <Lock /> Your files never leave this computer.
      </p>
    </div>
  );
}

function Examples() {
  const store = useStore();
  return (
    <section class="stack">
      <h2>Or try an example</h2>
      <div class="landing-cards">
        {slot("examples").map((example) => (
          <button
            type="button"
            class="card landing-card"
            onClick={() => attempt(() => openExample(store, example))}
          >
            <span class="muted small">{example.origin}</span>
            <strong>{example.title}</strong>
            <span class="muted">{example.description}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

function Entrances() {
  return (
    <nav class="landing-cards" aria-label="More">
      {slot("screens").map(
        ({ id, title, entrance }) =>
          entrance && (
            <a class="card landing-card landing-entrance" href={`#${id}`}>
              <entrance.icon />
              <strong>{title}</strong>
              <span class="muted">{entrance.description}</span>
            </a>
          ),
      )}
    </nav>
  );
}
