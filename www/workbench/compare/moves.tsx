import { useStore } from "../../app/context";
import type { Comparison, Move } from "../../generated/suspectra.js";
import { formatCount, pixels, Rise, Section, Table } from "../../ui";
import { placeLabel, PlaceLink } from "../place";

const SLOPE_ROWS = 10;
const ROW_HEIGHT = 28;

interface MovesProps {
  comparison: Comparison;
  /** What the two rankings are called. */
  before: string;
  now: string;
}

export function Moves({ comparison, before, now }: MovesProps) {
  const level = useStore().overview.value?.level;
  const { moves, rose, fell, unmoved } = comparison;
  const moved = moves.filter((move) => move.before !== move.now);
  const name = ({ place, place_before, is_current }: Move) => {
    if (!is_current) return placeLabel(place, level);
    const was = placeLabel(place_before ?? place, level);
    return (
      <>
        <PlaceLink place={place} level={level} />
        {was !== placeLabel(place, level) && <span class="muted"> was {was}</span>}
      </>
    );
  };
  return (
    <div class="padded stack compare">
      <p>
        <strong>
          {rose + fell + moved.length === 0
            ? "Nothing moved."
            : `${formatCount(rose)} rose, ${formatCount(fell)} fell and ${formatCount(unmoved)} stayed.`}
        </strong>{" "}
        <span class="muted">
          From {before} to {now}.
        </span>
      </p>
      <Slopes comparison={comparison} before={before} now={now} />
      {moved.length > 0 && (
        <Section title="What moved near the top">
          <Table
            label="What moved near the top"
            rows={moved}
            columns={[
              { title: "Place", cell: name },
              { title: before, numeric: true, cell: (move) => rankText(move.before) },
              { title: now, numeric: true, cell: (move) => rankText(move.now) },
              { title: "Change", numeric: true, cell: (move) => <Change move={move} /> },
            ]}
          />
        </Section>
      )}
    </div>
  );
}

const rankText = (rank?: number) => (rank === undefined ? "–" : formatCount(rank));

function Change({ move: { before, now } }: { move: Move }) {
  if (before === undefined || now === undefined) return <>{now === undefined ? "gone" : "new"}</>;
  return <Rise places={before - now} />;
}

/** The tops of both rankings side by side, with a line from each entry to its other position. */
function Slopes({ comparison: { moves }, before, now }: MovesProps) {
  const store = useStore();
  const level = store.overview.value?.level;
  const top = (side: "before" | "now") =>
    moves
      .filter((move) => move[side] !== undefined)
      .sort((a, b) => (a[side] ?? 0) - (b[side] ?? 0))
      .slice(0, SLOPE_ROWS);
  const [left, right] = [top("before"), top("now")];
  const rows = Math.max(left.length, right.length);
  const y = (list: Move[], move: Move) =>
    (list.includes(move) ? list.indexOf(move) + 0.5 : rows + 0.5) * ROW_HEIGHT;
  const isSelected = (move: Move) => move.is_current && move.place.element === store.element.value;

  const column = (title: string, list: Move[], side: "before" | "now") => (
    <div>
      <h3 class="truncate">{title}</h3>
      {list.map((move) => (
        <button
          type="button"
          class="compare-entry"
          style={pixels({ height: ROW_HEIGHT })}
          aria-current={isSelected(move)}
          disabled={!move.is_current}
          onClick={() => store.selectElement(move.place.element)}
        >
          <span class="muted numeric">{rankText(move[side])}</span>{" "}
          <span class="truncate">
            {placeLabel((side === "before" && move.place_before) || move.place, level)}
          </span>
        </button>
      ))}
    </div>
  );
  return (
    <div class="compare-slopes">
      {column(before, left, "before")}
      <svg
        viewBox={`0 0 100 ${rows * ROW_HEIGHT}`}
        preserveAspectRatio="none"
        height={rows * ROW_HEIGHT}
        aria-hidden="true"
      >
        {[...new Set([...left, ...right])].map((move) => (
          <path
            class={isSelected(move) ? "selected" : move.before === move.now ? "" : "moved"}
            d={`M0 ${y(left, move)}C50 ${y(left, move)} 50 ${y(right, move)} 100 ${y(right, move)}`}
          />
        ))}
      </svg>
      {column(now, right, "now")}
    </div>
  );
}
