// The built-in programs in Python. Each has the same faults as its JavaScript twin.
import grepProgram from "./grep/program.py?text";
import grepTests from "./grep/tests.py?text";
import middleProgram from "./middle/program.py?text";
import middleTests from "./middle/tests.py?text";
import postageProgram from "./postage/program.py?text";
import postageTests from "./postage/tests.py?text";
import shortestPathProgram from "./shortest-path/program.py?text";
import shortestPathTests from "./shortest-path/tests.py?text";
import sineProgram from "./sine/program.py?text";
import sineTests from "./sine/tests.py?text";
import triangleProgram from "./triangle/program.py?text";
import triangleTests from "./triangle/tests.py?text";

export const PYTHON_VERSIONS = {
  middle: {
    program: middleProgram,
    tests: middleTests,
    faults: [{ line: 10, wrong: "answer = c", right: "answer = a" }],
  },
  triangle: {
    program: triangleProgram,
    tests: triangleTests,
    faults: [{ line: 12, wrong: "short * 2", right: "short * short" }],
  },
  shortestPath: {
    program: shortestPathProgram,
    tests: shortestPathTests,
    faults: [{ line: 22, wrong: "total - 1", right: "total" }],
  },
  grep: {
    program: grepProgram,
    tests: grepTests,
    faults: [{ line: 40, wrong: " - 1", right: "" }],
  },
  sine: {
    program: sineProgram,
    tests: sineTests,
    faults: [{ line: 19, wrong: "1.57", right: "pi / 2" }],
  },
  postage: {
    program: postageProgram,
    tests: postageTests,
    faults: [
      { line: 10, wrong: "250", right: "200" },
      { line: 14, wrong: "-= 150", right: "+= 150" },
    ],
  },
};
