import type { MatrixTile } from "../../generated/suspectra.js";
import { formatCount, HEAT_STEPS, heatStep, resolveColor } from "../../ui";
import { placeLabel } from "../place";
import { NAME_ANGLE, NAME_GAP, type Cell, type Geometry, type Viewport } from "./geometry";

export interface Tile extends MatrixTile {
  /** One byte a cell, row by row: 1 where the test runs the line. */
  cells: Uint8Array;
}

export function readPalette() {
  const color = resolveColor;
  const font = (token: string) => `11px ${getComputedStyle(document.body).getPropertyValue(token)}`;
  return {
    font: font("--font-text"),
    codeFont: font("--font-code"),
    empty: color("--surface-sunken"),
    selected: color("--accent-soft"),
    accent: color("--accent"),
    text: color("--text"),
    muted: color("--text-muted"),
    heat: Array.from({ length: HEAT_STEPS + 1 }, (_, step) => color(`--heat-${step}`)),
    outcome: {
      failed: color("--failed"),
      passed: color("--passed"),
      skipped: color("--line-strong"),
      unknown: color("--text-muted"),
    },
  };
}

export interface Scene {
  tile: Tile;
  geometry: Geometry;
  viewport: Viewport;
  palette: ReturnType<typeof readPalette>;
  selected: Partial<Cell>;
  cursor?: Cell;
}

type Context = CanvasRenderingContext2D;

const OUTCOME_GLYPHS = { failed: "✕", passed: "✓", skipped: "–", unknown: "?" };

const xOf = ({ geometry, viewport }: Scene, column: number) =>
  geometry.left + column * geometry.cell - viewport.x;
const yOf = ({ geometry, viewport }: Scene, row: number) =>
  geometry.top + row * geometry.cell - viewport.y;

export function drawMatrix(canvas: HTMLCanvasElement, scene: Scene): void {
  const { viewport, geometry, palette, tile } = scene;
  canvas.width = viewport.width * devicePixelRatio;
  canvas.height = viewport.height * devicePixelRatio;
  const context = canvas.getContext("2d");
  if (!context) return;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = palette.font;
  // Any spacing turns off the ligatures of code fonts.
  context.letterSpacing = "0.01px";
  context.textBaseline = "middle";

  const within = (x: number, y: number, width: number, height: number, draw: typeof drawCells) => {
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    draw(context, scene);
    context.restore();
  };
  const { left, top, cell } = geometry;
  context.fillStyle = palette.selected;
  const { row, column } = scene.selected;
  if (row !== undefined && yOf(scene, row) >= top) {
    context.fillRect(0, yOf(scene, row), xOf(scene, tile.column + tile.tests.length), cell);
  }
  if (column !== undefined && xOf(scene, column) >= left) {
    const [start, end] = [Math.max(0, top - NAME_GAP), yOf(scene, tile.row + tile.lines.length)];
    context.fillRect(xOf(scene, column), start, cell, end - start);
  }
  within(left, top, viewport.width, viewport.height, drawCells);
  within(0, top, left, viewport.height, drawLineLabels);
  within(left, 0, viewport.width, top, drawTestLabels);
}

function drawCells(context: Context, scene: Scene) {
  const { tile, geometry, palette, cursor } = scene;
  const { cell } = geometry;
  const gap = cell >= 16 ? 2 : cell >= 8 ? 1 : 0;
  const width = tile.tests.length;
  tile.tests.forEach(({ outcome }, across) => {
    const x = xOf(scene, tile.column + across) + gap / 2;
    const fill = (wanted: number) => {
      for (let down = 0; down < tile.lines.length; down++) {
        if (tile.cells[down * width + across] !== wanted) continue;
        if (wanted === 0 && tile.row + down === scene.selected.row) continue;
        context.fillRect(x, yOf(scene, tile.row + down) + gap / 2, cell - gap, cell - gap);
      }
    };
    context.globalAlpha = 1;
    context.fillStyle = palette.empty;
    if (geometry.hasLabels && tile.column + across !== scene.selected.column) fill(0);
    // Passing tests are paler as well as greener, so the difference does not rest on hue.
    context.globalAlpha = outcome === "failed" ? 0.9 : 0.35;
    context.fillStyle = palette.outcome[outcome];
    fill(1);
  });
  context.globalAlpha = 1;
  if (!cursor) return;
  context.strokeStyle = palette.accent;
  context.lineWidth = 2;
  context.strokeRect(xOf(scene, cursor.column), yOf(scene, cursor.row), cell, cell);
}

/** Cuts a label at its start until it fits. */
function fit(context: Context, label: string, width: number): string {
  const measured = context.measureText(label).width;
  if (measured <= width) return label;
  return `…${label.slice(-Math.max(1, Math.floor((label.length * width) / measured) - 3))}`;
}

const times = (folded: number) => (folded > 1 ? `  ×${formatCount(folded)}` : "");

const PLACE_WIDTH = 128;

function drawLineLabels(context: Context, scene: Scene) {
  const { tile, geometry, palette } = scene;
  const { left, cell, hasLabels } = geometry;
  const codeWidth = left - PLACE_WIDTH - 36;
  tile.lines.forEach(({ place, code, heat, folded }, down) => {
    const y = yOf(scene, tile.row + down);
    context.fillStyle = palette.heat[heatStep(heat)] ?? palette.empty;
    context.fillRect(left - 9, y, 5, cell);
    if (!hasLabels || !place) return;
    const showsCode = code !== undefined && codeWidth > 80;
    const label = placeLabel(place) + times(folded);
    context.font = palette.font;
    context.fillStyle = palette.muted;
    context.fillText(fit(context, label, showsCode ? PLACE_WIDTH : left - 28), 12, y + cell / 2);
    if (!showsCode) return;
    context.font = palette.codeFont;
    context.fillStyle = palette.text;
    const room = Math.floor(codeWidth / context.measureText("0").width);
    const text = code.length > room ? `${code.slice(0, room - 1)}…` : code;
    context.fillText(text, PLACE_WIDTH + 20, y + cell / 2);
  });
}

function drawTestLabels(context: Context, scene: Scene) {
  const { tile, geometry, palette } = scene;
  const { top, cell, hasLabels } = geometry;
  tile.tests.forEach(({ name, outcome, folded }, across) => {
    const x = xOf(scene, tile.column + across);
    context.fillStyle = palette.outcome[outcome];
    if (!hasLabels) {
      const height = outcome === "failed" ? 9 : 3;
      return context.fillRect(x, top - 3 - height, cell, height);
    }
    context.textAlign = "center";
    context.fillText(OUTCOME_GLYPHS[outcome], x + cell / 2, top - 9);
    context.save();
    context.translate(x + cell / 2, top - NAME_GAP);
    context.rotate(-NAME_ANGLE);
    context.textAlign = "left";
    context.fillStyle = palette.muted;
    context.fillText(
      fit(context, name + times(folded), (top - NAME_GAP - 8) / Math.sin(NAME_ANGLE)),
      0,
      0,
    );
    context.restore();
  });
}
