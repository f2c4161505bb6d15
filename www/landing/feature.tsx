import pytestRun from "../../tests/fixtures/samples/python-pytest-cov?folder";
import { folderFiles } from "../app/files";
import type { Feature } from "../app/slots";
import { FirstScreen } from "./first-screen";

export const feature: Feature = {
  screens: [{ id: "", title: "", component: FirstScreen }],
  examples: [
    {
      id: "pytest",
      order: 10,
      title: "A wrong discount",
      origin: "Python · pytest",
      description: "A small shop's suite, with the coverage.json and junit.xml that pytest wrote.",
      files: () => folderFiles(pytestRun),
    },
  ],
};
