import { pageLanguage } from "../language";
import type { Code } from "../sandbox/protocol";
import grepProgram from "./grep/program.js?text";
import grepTests from "./grep/tests.js?text";
import middleProgram from "./middle/program.js?text";
import middleTests from "./middle/tests.js?text";
import postageProgram from "./postage/program.js?text";
import postageTests from "./postage/tests.js?text";
import { PYTHON_VERSIONS } from "./python";
import shortestPathProgram from "./shortest-path/program.js?text";
import shortestPathTests from "./shortest-path/tests.js?text";
import sineProgram from "./sine/program.js?text";
import sineTests from "./sine/tests.js?text";
import triangleProgram from "./triangle/program.js?text";
import triangleTests from "./triangle/tests.js?text";

/** A faulty program with its tests. Each fault says how to repair its line. */
export interface Example extends Code {
  title: string;
  about: string;
  faults: { line: number; wrong: string; right: string }[];
}

export const JAVASCRIPT_EXAMPLES = {
  middle: {
    title: "Middle of three",
    about: "The smallest program that shows the idea.",
    program: middleProgram,
    tests: middleTests,
    faults: [{ line: 11, wrong: "answer = c", right: "answer = a" }],
  },
  triangle: {
    title: "Triangle",
    about: "Ties, and tests that pass by luck.",
    program: triangleProgram,
    tests: triangleTests,
    faults: [{ line: 15, wrong: "short * 2", right: "short * short" }],
  },
  shortestPath: {
    title: "Shortest path",
    about: "No oracle; one relation has two follow-ups.",
    program: shortestPathProgram,
    tests: shortestPathTests,
    faults: [{ line: 23, wrong: "total - 1", right: "total" }],
  },
  grep: {
    title: "Grep",
    about: "No oracle; the three relations of Xie and others.",
    program: grepProgram,
    tests: grepTests,
    faults: [{ line: 52, wrong: " - 1", right: "" }],
  },
  sine: {
    title: "Sine",
    about: "No oracle; a small numeric error.",
    program: sineProgram,
    tests: sineTests,
    faults: [{ line: 21, wrong: "1.57", right: "Math.PI / 2" }],
  },
  postage: {
    title: "Postage",
    about: "Two faults at once.",
    program: postageProgram,
    tests: postageTests,
    faults: [
      { line: 11, wrong: "250", right: "200" },
      { line: 16, wrong: "-=", right: "+=" },
    ],
  },
} satisfies Record<string, Example>;

export type ExampleId = keyof typeof JAVASCRIPT_EXAMPLES;

function inPython([id, example]: [string, Example]): [string, Example] {
  return [id, { ...example, ...PYTHON_VERSIONS[id as ExampleId], language: "python" }];
}

/** In the page's language. */
export const EXAMPLES = (
  pageLanguage
    ? Object.fromEntries(Object.entries(JAVASCRIPT_EXAMPLES).map(inPython))
    : JAVASCRIPT_EXAMPLES
) as Record<ExampleId, Example>;

export const faultLines = ({ faults }: Example): number[] => faults.map(({ line }) => line);

/** The example's program without its faults. */
export function repaired({ program, faults }: Example): string {
  const repair = (text: string, index: number) => {
    const fault = faults.find(({ line }) => line === index + 1);
    return fault ? text.replace(fault.wrong, fault.right) : text;
  };
  return program.split("\n").map(repair).join("\n");
}

export const exampleOptions = Object.entries(EXAMPLES).map(([id, { title }]) => ({
  value: id as ExampleId,
  label: title,
}));

/** The example that an address names, if there is one. */
export const exampleId = (name?: string): ExampleId | undefined =>
  exampleOptions.find(({ value }) => value === name)?.value;
