import type { Choices, Diagnostic, Level, Summary } from "../generated/suspectra.js";

/** The few facts about an analysis that most views turn on. */
export interface Overview {
  level: Level;
  by_groups: boolean;
  has_coverage: boolean;
  /** How many entries the ranking has; 0 if there is none. */
  ranked: number;
}

export function overviewOf(summary: Summary | null, choices: Choices | null): Overview | null {
  if (!summary || !choices) return null;
  return {
    level: choices.settings.level,
    by_groups: summary.oracle === "groups",
    has_coverage: summary.lines > 0,
    ranked: summary.ranked,
  };
}

/** Whether there is no ranking only because nothing fails. */
export const isGreen = (obstacle?: Diagnostic): boolean =>
  obstacle?.code === "no-failing-test" || obstacle?.code === "no-violated-group";
