/** Cell sizes in pixels, from farthest to nearest. */
export const ZOOMS = [2, 4, 8, 16, 24, 32];

const LABELS_FROM = 16;

export interface Geometry {
  cell: number;
  hasLabels: boolean;
  /** The width of the lines' labels and the height of the tests'. */
  left: number;
  top: number;
}

export function geometryOf(cell: number, width: number): Geometry {
  const hasLabels = cell >= LABELS_FROM;
  const left = hasLabels ? Math.min(210, Math.round(width * 0.4)) : 14;
  return { cell, hasLabels, left, top: hasLabels ? 132 : 14 };
}

/** The part of the scrolled matrix that is in sight, in pixels. */
export interface Viewport {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A position in the matrix: a row is a line, a column is a test. */
export interface Cell {
  row: number;
  column: number;
}
