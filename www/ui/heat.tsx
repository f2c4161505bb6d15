export const HEAT_STEPS = 5;

/** The step of the heat scale for a heat from 0 to 1. Only a heat of 0 takes the neutral step. */
export function heatStep(heat: number): number {
  return Math.min(HEAT_STEPS, Math.ceil(heat * HEAT_STEPS));
}

/** The CSS colour for a heat from 0 to 1. */
export function heatColor(heat: number): string {
  return `var(--heat-${heatStep(heat)})`;
}

/** A small bar filled to `share`, from 0 to 1. Always put the number beside it. */
export function Meter({ share, color = heatColor(share) }: { share: number; color?: string }) {
  return (
    <span class="meter" aria-hidden="true">
      <span style={{ width: share > 0 ? `max(3px, ${share * 100}%)` : 0, background: color }} />
    </span>
  );
}

export function HeatLegend() {
  return (
    <span class="heat-legend">
      <span>Less</span>
      {Array.from({ length: HEAT_STEPS + 1 }, (_, step) => (
        <i style={{ background: `var(--heat-${step})` }} />
      ))}
      <span>more suspicious</span>
    </span>
  );
}
