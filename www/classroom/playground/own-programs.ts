// A student's own programs, each with a name and a place in the browser's storage.
import { inLanguage, pageLanguage } from "../language";
import { kept } from "../memory";
import type { Code } from "../sandbox/protocol";

export interface OwnProgram {
  id: string;
  name: string;
}

export const ownPrograms = kept<OwnProgram[]>("own-programs", []);

export const STARTER: Code = {
  language: pageLanguage,
  ...inLanguage({
    javascript: {
      program: "function double(n) {\n  return n * 2;\n}\n",
      tests: 'test("three", () => assertEqual(double(3), 6));\n',
    },
    python: {
      program: "def double(n):\n    return n * 2\n",
      tests: "def test_three():\n    assert double(3) == 6\n",
    },
  }),
};

/** Returns its id. */
export function addProgram(wanted: string): string {
  const id = `own-${Date.now().toString(36)}`;
  let name = wanted;
  for (let n = 2; ownPrograms.value.some((it) => it.name === name); n++) name = `${wanted} ${n}`;
  ownPrograms.value = [...ownPrograms.value, { id, name }];
  return id;
}

export function renameProgram(id: string, name: string): void {
  ownPrograms.value = ownPrograms.value.map((it) => (it.id === id ? { id, name } : it));
}

export function removeProgram(id: string): void {
  ownPrograms.value = ownPrograms.value.filter((it) => it.id !== id);
}
