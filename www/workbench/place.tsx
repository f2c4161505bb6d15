import { useStore } from "../app/context";
import type { Level, Place } from "../generated/suspectra.js";
import { baseName } from "../ui";

/** A short name for a place: "pricing.py:15", or its function's or its file's name. */
export function placeLabel(place: Place, level: Level = "line"): string {
  const file = baseName(place.path);
  if (level === "file") return file || place.name;
  if (level === "function" && place.function) return place.function;
  return place.line && file ? `${file}:${place.line}` : place.name;
}

/** A place's name, which selects it. */
export function PlaceLink({ place, level }: { place: Place; level?: Level }) {
  const store = useStore();
  return (
    <button
      type="button"
      class="link"
      title={place.name}
      onClick={() => store.selectElement(place.element)}
    >
      {placeLabel(place, level)}
    </button>
  );
}
