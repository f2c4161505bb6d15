// A browser compiles each wasm function when it is first called, and optimises it once it has run for a
// while. Ranking a made-up run while the person chooses files gets both done before theirs arrive.
import { Session } from "../generated/suspectra.js";

const TESTS = 300;
const LINES = 6000;

export function warmUp(): void {
  const lines = Array.from({ length: LINES }, (_, line) => line);
  const row = (test: number) =>
    lines.map((line) => Number(((line >> 2) + test) % 7 === 0)).join(" ");
  const rows = [0, 1, 2, 3, 4].map(row);
  const matrix = lines.slice(0, TESTS).map((test) => `${rows[test % 5]} ${test < 3 ? "-" : "+"}`);
  const session = new Session();
  session.loadText("matrix", matrix.join("\n"));
  session.loadText(
    "spectra",
    lines.map((line) => `p$C${line >> 8}#m${line >> 4}():${line + 1}`).join("\n"),
  );
  session.summary();
  session.ranking(0, 20);
  session.free();
}
