import { Button, formatPercent } from "../ui";
import { useStore } from "./context";

export function TaskBar() {
  const task = useStore().task.value;
  if (!task) return null;
  return (
    <div class="task-bar">
      <div class="grow">
        <div class="row">
          <strong class="grow" role="status">
            {task.label}
          </strong>
          {task.progress !== undefined && (
            <span class="muted numeric">{formatPercent(task.progress)}</span>
          )}
        </div>
        {task.progress === undefined ? (
          <progress key="unknown" aria-label={task.label} />
        ) : (
          <progress aria-label={task.label} value={task.progress} />
        )}
        <div class="muted small truncate">{task.detail}</div>
      </div>
      {task.cancel && <Button onClick={task.cancel}>Cancel</Button>}
    </div>
  );
}
