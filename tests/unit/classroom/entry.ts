// What the unit tests need from the classroom, bundled as the page bundles it.
import packedEngine from "@jitl/quickjs-wasmfile-release-sync/wasm?packed";
import { changesIn } from "../../../www/classroom/instrument/changes";
import { drawMutants } from "../../../www/classroom/sandbox/mutants";
import {
  JAVASCRIPT_EXAMPLES as EXAMPLES,
  faultLines,
  repaired,
} from "../../../www/classroom/programs/examples";
import { runJob, startEngine } from "../../../www/classroom/sandbox/machine";
import { unpack } from "../../../www/engine/embedded";

const mutantsOf = (source: string, count: number, seed: number) =>
  drawMutants(source, changesIn(source), count, seed);

const newEngine = async () => startEngine(await unpack(packedEngine));

Object.assign(globalThis, {
  classroom: { EXAMPLES, faultLines, mutantsOf, newEngine, repaired, runJob },
});
