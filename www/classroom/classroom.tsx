import { Presentation } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "../ui";
import { ByHand } from "./by-hand";
import { Game } from "./game/game";
import { LESSONS } from "./lessons/lessons";
import { LessonList, LessonPage } from "./lessons/pages";
import { ClearWork, kept } from "./memory";
import { Playground } from "./playground/playground";
import { ExercisePage } from "./teaching/exercise";
import { openedExercise } from "./teaching/files";
import { Guide } from "./teaching/guide";
import "./styles/layout.css";
import "./styles/playground.css";
import "./styles/spectrum.css";

const ROOMS = [
  { id: "lesson", label: "Lessons" },
  { id: "playground", label: "Playground" },
  { id: "by-hand", label: "By hand" },
  { id: "game", label: "Game" },
  { id: "teach", label: "For teachers" },
];

const projector = kept("projector", false);

function Room({ room, path }: { room: string; path: string[] }) {
  switch (room) {
    case "playground":
      return <Playground name={path[0]} />;
    case "by-hand":
      return <ByHand />;
    case "game":
      return <Game path={path} />;
    case "teach":
      return <Guide />;
    case "exercise":
      return <ExercisePage packed={path.join("/")} />;
    default: {
      const lesson = LESSONS.find(({ id }) => id === path[0]);
      return lesson ? <LessonPage key={lesson.id} lesson={lesson} /> : <LessonList />;
    }
  }
}

export function Classroom({ path }: { path: string }) {
  const [room = "", ...rest] = (path || "lesson").split("/");
  const rooms = openedExercise.value ? [{ id: "exercise", label: "Exercise" }, ...ROOMS] : ROOMS;

  useLayoutEffect(() => {
    const { classList } = document.documentElement;
    classList.toggle("classroom-projector", projector.value);
    return () => classList.remove("classroom-projector");
  }, [projector.value]);

  return (
    <div class="classroom">
      <nav class="row classroom-rooms" aria-label="Classroom">
        {rooms.map(({ id, label }) => (
          <a href={`#classroom/${id}`} aria-current={id === room ? "page" : undefined}>
            {label}
          </a>
        ))}
        <span class="grow" />
        <ClearWork />
        <Button
          kind="quiet"
          icon={Presentation}
          aria-pressed={projector.value}
          onClick={() => (projector.value = !projector.value)}
        >
          Projector
        </Button>
      </nav>
      <div class="classroom-room" key={path}>
        <Room room={room} path={rest} />
      </div>
    </div>
  );
}
