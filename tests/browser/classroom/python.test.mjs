import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdir, readFile, stat } from "node:fs/promises";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { scratchFolder, serve } from "../share-support.mjs";
import { addFiles, answerSays, file, fixture, openPage, PAGE_URL } from "../support.mjs";
import { button, openRoom, openTab, saved, write } from "./support.mjs";

const url = new URL("suspectra-python.html", PAGE_URL).href;
const openPython = (t, path, options) => openRoom(t, path, { url, ...options });
const says = (page, text) => page.locator(".classroom-results").getByText(text).first().waitFor();

async function ownProgram(t, options) {
  const page = await openPython(t, "playground", options);
  await button(page, "New program").click();
  await says(page, "No test fails");
  return page;
}

test("the Python page is at most 14 MB, and each built-in fault shows", async (t) => {
  assert.ok((await stat(new URL(url))).size <= 14_000_000);
  const page = await openPython(t, "playground");
  await answerSays(page, "Start at program.py:10");
  for (const label of ["Triangle", "Shortest path", "Grep", "Sine", "Postage"]) {
    await page.getByRole("combobox", { name: "Program" }).selectOption({ label });
    await page.getByText("Show the fault").click();
    const [line] = (await page.getByText("Faulty: line").innerText()).match(/\d+/);
    await openTab(page, "Table");
    const failures = page.locator(`tr[data-line="${line}"] td.failed .dot`);
    await failures.first().waitFor();
  }
});

test("students' programs have CPython's own outcomes and counts", async (t) => {
  const page = await ownProgram(t);
  await openTab(page, "Table");
  const oracle = fileURLToPath(new URL("cpython.py", import.meta.url));
  for (const name of await readdir(fixture("students"))) {
    const folder = fixture(`students/${name}`);
    const [program, tests] = await Promise.all(
      ["program", "tests"].map((it) => readFile(`${folder}/${it}.py`, "utf8")),
    );
    const results = JSON.parse(execFileSync("python3", [oracle, folder]));
    const failed = results.filter((it) => it.failed).length;
    await write(page, "Tests", "");
    await write(page, "Program", program);
    await says(page, "There are no tests yet");
    await write(page, "Tests", tests);
    await answerSays(page, `${failed} of ${results.length} tests`);
    await page.locator(".classroom-spectrum thead .failed").first().waitFor();
    const rows = await page
      .locator("tr[data-line]")
      .evaluateAll((rows) =>
        rows.map((row) =>
          [
            row.dataset.line,
            ...[...row.querySelectorAll(".numeric")].slice(0, 2).map((it) => it.textContent),
          ].map(Number),
        ),
      );
    // Top-level statements count for every test, where CPython runs them once.
    const inFunctions = rows.filter(([line]) =>
      /^ {4}(?!side:|print\(tally)|lambda|^def/.test(program.split("\n")[line - 1]),
    );
    const count = (line, fails) =>
      results.filter((it) => it.failed === fails && it.lines.includes(line)).length;
    assert.deepEqual(
      inFunctions,
      inFunctions.map(([line]) => [line, count(line, true), count(line, false)]),
      name,
    );
    assert.ok(inFunctions.length > 2 && failed > 0, name);
  }
});

test("an endless loop, a memory bomb and a stall cost nothing", async (t) => {
  const page = await ownProgram(t);
  const bodies = {
    "while True:\n        try: n += 1\n        except: pass": "line 2: Stopped after 100,000 steps",
    "return [bytearray(10**7) for _ in range(10**4)]": "line 2: Out of memory",
    "return double(n)": "Does this recursion end",
    "return sum(range(10**12))": "ran for several seconds",
    "return n *": "line 2: SyntaxError",
    "return n * 3": "1 of 1 test fails",
  };
  for (const [body, message] of Object.entries(bodies)) {
    await write(page, "Program", `def double(n):\n    ${body}\n`);
    await says(page, message);
  }
  await openTab(page, "Tests");
  await says(page, "expected 6, got 9");
});

test("Python that reaches its worker's globals has no storage and no network", async (t) => {
  const [home, elsewhere] = [await serve(t, await readFile(new URL(url))), await serve(t, "")];
  const page = await ownProgram(t, { url: home.url, offline: false });
  // Stands in for the worst case, in which Python has got hold of the worker's global object.
  const worker = page.workers().find((it) => it.url().startsWith("data:"));
  const reach = await worker.evaluate((address) => {
    const attempt = (work) => {
      try {
        return work() ?? "reached";
      } catch (error) {
        return error.name;
      }
    };
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    return [origin, attempt(() => void indexedDB.open("suspectra")), attempt(() => request.send())];
  }, elsewhere.url);
  assert.deepEqual(reach, ["null", "SecurityError", "NetworkError"]);
  assert.deepEqual(elsewhere.requests, []);
  await write(page, "Program", "from js import indexedDB");
  await says(page, "ImportError");
  page.problems.length = 0;
});

test("feedback, experiments and both papers' studies work in Python", async (t) => {
  const page = await openPython(t, "playground/triangle");
  page.setDefaultTimeout(90_000);
  await openTab(page, "Experiments");
  await button(page, "Run experiments").click();
  await answerSays(page, "Start at program.py:12");
  await page.getByRole("combobox", { name: "Program" }).selectOption({ label: "Middle of three" });
  await openTab(page, "Feedback");
  await page.locator(".classroom-results [role=tabpanel] button").first().click();
  await says(page, "Round 1");
  await openTab(page, "Mutants");
  for (const paper of ["Xie", "Lei"]) {
    await button(page, `Repeat ${paper}'s experiment`).click();
    await page.getByRole("dialog").getByRole("table").first().waitFor();
    await page.keyboard.press("Escape");
  }
});

test("every lesson, and the game, is solved in Python", async (t) => {
  const page = await openPython(t, "lesson");
  page.setDefaultTimeout(60_000);
  const repair = async () =>
    (await page.locator(".classroom-step .cm-line").allInnerTexts())
      .join("\n")
      .replace("+= 250", "+= 200")
      .replace("-= 150", "+= 150");
  const relation =
    'relation("mine", lambda it: [[it.input[0] + pi / 2]], lambda a, b: abs(a.output**2 + b.output**2 - 1) < 1e-9)';
  const lessons = {
    ranking: ["Line 10", "9, 1, 2"],
    formulas: ["Line 14", "ef - ep / 10"],
    ties: ["3.5", "4, 5, 8"],
    relations: ["Only triple", relation],
    feedback: ["7, 3, 5", "7, True, False, True"],
    "several-faults": ["Behind line 5", repair],
    judging: ["Ochiai", "35"],
    experiments: ["One", "short * short"],
  };
  for (const [id, [prediction, answer]] of Object.entries(lessons)) {
    await page.goto(`${url}#classroom/lesson/${id}`);
    await button(page, prediction).click();
    assert.match(
      await page.locator("[aria-label=Predict] .notice").first().innerText(),
      /^Yes/,
      id,
    );
    const task = page.getByRole("form", { name: "Try it" });
    await task.getByRole("textbox").fill(typeof answer === "string" ? answer : await answer());
    await task.locator("[type=submit]").click();
    assert.match(await task.locator(".notice").innerText(), /^Right/, id);
  }
  await page.goto(`${url}#classroom/game`);
  await button(page, "Buy test 2").click();
  await page.getByText("Spent: 1").waitFor();
});

test("a Python exercise goes from teacher to student and back, offline", async (t) => {
  const [teacher, folder] = [await openPython(t, "playground"), await scratchFolder(t)];
  await answerSays(teacher, "program.py:10");
  await button(teacher, "Make an exercise").click();
  const exercise = await saved(teacher, "Save as a page", folder);

  const student = await openPage(t, { url: pathToFileURL(exercise).href, offline: true });
  await answerSays(student, "program.py:10");
  await button(student, "Answer and hand in").click();
  await student.getByLabel("Your name").fill("=Student");
  await student.getByRole("checkbox", { name: /^10 / }).check();
  const handIn = await saved(student, "Save the file", folder);

  await teacher.goto(`${url}#classroom/teach`);
  await addFiles(teacher, [
    file("a note.txt", "Hello"),
    file("b.json", await readFile(handIn, "utf8")),
  ]);
  await teacher.getByText("Right: line 10").waitFor();
  await teacher.getByText("a note.txt is no exercise or hand-in").waitFor();
  const table = await readFile(await saved(teacher, "Save as CSV", folder), "utf8");
  assert.match(table, /^.Student,Saved,Exercise: Find the fault\n'=Student,\d{4}-[^,]*,right\n$/);
});
