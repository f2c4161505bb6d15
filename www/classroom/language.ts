// The page that has Python in it teaches in Python. It still opens exercises in JavaScript.
import { pagePart } from "../engine/embedded";
import type { Code, FileName } from "./sandbox/protocol";

export const pageLanguage: Code["language"] = pagePart("python-worker") ? "python" : undefined;

/** The wording for a language, by default the page's. */
export const inLanguage = <T>(
  both: { javascript: T; python: T },
  code?: Pick<Code, "language">,
): T => both[(code ? code.language : pageLanguage) ?? "javascript"];

export const fileOf = (part: "program" | "tests", code?: Pick<Code, "language">): FileName =>
  `${part}.${inLanguage<"js" | "py">({ javascript: "js", python: "py" }, code)}`;

/** Numbers and truth values, as the page's language writes them. */
export const asArguments = (values: unknown[]): string =>
  values
    .join(", ")
    .replace(/true|false/g, (word) => (pageLanguage ? (word === "true" ? "True" : "False") : word));
