import { scaleLinear, scaleLog } from "d3-scale";
import { useRef } from "preact/hooks";
import type { Timeline } from "../generated/suspectra.js";
import { formatCount, useSize } from "../ui";

const HEIGHT = 170;
const MARGIN = { top: 12, right: 150, bottom: 24, left: 44 };
const LABEL_HEIGHT = 14;
const LABEL_CHARACTERS = 20;

interface RankChartProps {
  timeline: Timeline;
  onSelect: (round: number) => void;
}

/** Where today's leaders stood in each round. The table under it says the same in text. */
export function RankChart({ timeline, onSelect }: RankChartProps) {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const frames = timeline.frames.filter(({ positions }) => positions.length > 0);
  const [first, last] = [frames[0], frames.at(-1)];
  if (!first || !last || first === last) return <div ref={box} />;

  const lowest = Math.ceil(Math.max(5, ...frames.flatMap(({ positions }) => positions)));
  const x = scaleLinear([first.round, last.round], [MARGIN.left, width - MARGIN.right]);
  const y = scaleLog([1, lowest], [MARGIN.top, HEIGHT - MARGIN.bottom]);
  const ranks = [...new Set([1, Math.round(Math.sqrt(lowest)), lowest])];
  const labelYs = spread(last.positions.map((position) => y(position)));
  const selectNearest = (event: MouseEvent) =>
    onSelect(Math.round(x.copy().clamp(true).invert(event.offsetX)));

  return (
    <div ref={box}>
      <svg
        class="feedback-chart"
        width="100%"
        height={HEIGHT}
        role="img"
        aria-label={`The rank of ${timeline.tracks.join(", ")} in each round`}
        onClick={selectNearest}
      >
        {ranks.map((rank) => (
          <g class="axis" transform={`translate(0 ${y(rank)})`}>
            <line x1={MARGIN.left} x2={width - MARGIN.right} />
            <text x={MARGIN.left - 8} dy="0.32em" text-anchor="end">
              #{formatCount(rank)}
            </text>
          </g>
        ))}
        {x
          .ticks(Math.max(2, width / 110))
          .filter(Number.isInteger)
          .map((round) => (
            <text x={x(round)} y={HEIGHT - 6} text-anchor="middle">
              {round === 0 ? "Start" : round}
            </text>
          ))}
        <line
          class="cursor"
          transform={`translate(${x(timeline.round)} 0)`}
          y1={MARGIN.top - 8}
          y2={HEIGHT - MARGIN.bottom + 4}
        />
        {timeline.tracks
          .map((name, track) => {
            const points = frames.map((frame) => [x(frame.round), y(frame.positions[track] ?? 1)]);
            return (
              <g class={track === 0 ? "track leader" : "track"}>
                <polyline points={points.join(" ")} />
                {points.map(([cx, cy]) => (
                  <circle cx={cx} cy={cy} r={2.5} />
                ))}
                <text x={x(last.round) + 10} y={labelYs[track]} dy="0.32em">
                  {name.length > LABEL_CHARACTERS ? `…${name.slice(1 - LABEL_CHARACTERS)}` : name}
                </text>
              </g>
            );
          })
          .reverse()}
      </svg>
    </div>
  );
}

/** Moves labels apart, keeping their order and staying inside the chart. */
function spread(wanted: number[]): number[] {
  const placed = [...wanted];
  const order = [...wanted.entries()].sort(([, a], [, b]) => a - b);
  let above = -Infinity;
  order.forEach(([track, y], nth) => {
    const lowest = HEIGHT - MARGIN.bottom - (order.length - 1 - nth) * LABEL_HEIGHT;
    placed[track] = above = Math.max(Math.min(y, lowest), above + LABEL_HEIGHT);
  });
  return placed;
}
