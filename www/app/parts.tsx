import { createContext, type ComponentChildren, type ComponentType } from "preact";
import { useContext, useErrorBoundary } from "preact/hooks";
import { describeError } from "../engine/errors";
import { Button, Notice } from "../ui";
import { useStore } from "./context";
import type { Part } from "./slots";

/** Ids of slot entries to leave out, as when a teacher hides controls. */
export const HiddenParts = createContext<readonly string[]>([]);

/** Keeps one view's failure from taking the page with it. */
export function Boundary({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((error) => reportError(error)) as [unknown, () => void];
  if (!error) return <>{children}</>;
  return (
    <Notice
      tone="error"
      title="This part could not be shown."
      actions={<Button onClick={retry}>Try again</Button>}
    >
      {describeError(error)}
    </Notice>
  );
}

/** The parts of a slot that apply here. */
export function useParts<T extends Pick<Part, "id" | "when">>(parts: T[]): T[] {
  const store = useStore();
  const hidden = useContext(HiddenParts);
  return parts.filter((part) => !hidden.includes(part.id) && (part.when?.(store) ?? true));
}

/** Draws the parts of a slot. */
export function Parts<Props extends object>({ of, props }: { of: Part<Props>[]; props?: Props }) {
  return (
    <>
      {useParts(of).map(({ id, component }) => {
        const Component = component as ComponentType;
        return (
          <Boundary key={id}>
            <Component {...props} />
          </Boundary>
        );
      })}
    </>
  );
}
