// What the unit tests need from the classroom, bundled as the page bundles it.
import packedEngine from "@jitl/quickjs-wasmfile-release-sync/wasm?packed";
import { mutantsOf } from "../../../www/classroom/instrument/mutants";
import { EXAMPLES, faultLines, repaired } from "../../../www/classroom/programs/examples";
import { runJob, startEngine } from "../../../www/classroom/sandbox/machine";
import { unpack } from "../../../www/engine/embedded";

const newEngine = async () => startEngine(await unpack(packedEngine));

Object.assign(globalThis, {
  classroom: { EXAMPLES, faultLines, mutantsOf, newEngine, repaired, runJob },
});
