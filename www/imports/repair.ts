import { useStore } from "../app/context";
import type { Repairs } from "../generated/suspectra.js";
import { attempt } from "../ui";

/** Tables show this many rows; a filter reaches the rest. */
export const MOST_ROWS = 200;

/** Gives a function that changes the repairs, and shows a refusal if there is one. */
export function useRepair(): (change: (repairs: Repairs) => unknown) => void {
  const store = useStore();
  return (change) => attempt(() => store.updateChoices((choices) => void change(choices.repairs)));
}
