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

export function geometryOf(cell: number, width: number, hasSource: boolean): Geometry {
  if (cell < LABELS_FROM) return { cell, hasLabels: false, left: 14, top: 14 };
  const left = Math.round(Math.min(hasSource ? 360 : 210, width * 0.48));
  return { cell, hasLabels: true, left, top: 140 };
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

/** Tests' names start this far above the cells, and rise at this angle. */
export const NAME_GAP = 20;
export const NAME_ANGLE = Math.PI / 3.2;

/** How far to the right of its column a test's name is, at a height. */
export function slant({ top, hasLabels }: Geometry, y: number): number {
  return hasLabels ? Math.max(0, top - NAME_GAP - y) / Math.tan(NAME_ANGLE) : 0;
}
