import type { RemoteSession } from "../../engine/durable-session";
import type { MatrixArea, MatrixOptions } from "../../generated/suspectra.js";
import type { Tile } from "./draw";

export async function fetchTile(
  session: RemoteSession,
  options: MatrixOptions,
  area: MatrixArea,
  withLabels: boolean,
): Promise<Tile> {
  const [tile, cells] = await Promise.all([
    session.matrixTile(options, area, withLabels),
    session.matrixCells(options, area),
  ]);
  return { ...tile, cells };
}
