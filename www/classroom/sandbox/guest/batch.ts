// Builds the tests and metamorphic groups that a request asks for.
import { ProblemError, type Batch, type Execution, type Group, type Problem } from "../protocol";
import { declared, vocabulary, type Call, type Inputs, type Relation } from "./declarations";
import { attempt, attemptQuietly, execute, instantiate, printed, programs } from "./execute";
import type { Random } from "./random";
import { copy, same, shorten, show, showAll } from "./values";

/** A call of the program on one input. */
export interface Member extends Call {
  execution: Execution;
  crashed: boolean;
}

export interface BuiltGroup {
  group: Group;
  members: Member[];
}

const usage = (message: string) =>
  new ProblemError({ kind: "exception", message, file: "tests.js" });

function inputs(): Inputs {
  if (!declared.inputs) throw usage("This needs a generator: add inputs({ ... }) to the tests.");
  return declared.inputs;
}

/** Calls the current copy of the function under test, and not the one that `inputs` saw. */
function callProgram(input: unknown[]): unknown {
  const { call } = inputs();
  const fresh = Object.getOwnPropertyDescriptor(globalThis, call.name)?.get?.() as unknown;
  return (typeof fresh === "function" ? (fresh as typeof call) : call)(...copy(input));
}

export class BatchBuilder {
  private readonly tests = new Map<string, Execution>();
  private readonly groups: Group[] = [];
  private readonly problems = new Map<string, Problem>();
  private readonly members = new Map<string, Member>();
  private readonly writtenNames = new Set(declared.tests.map(({ name }) => name));

  /** With `stopsAtLimit`, an endless loop ends the batch instead of one test. */
  constructor(private readonly stopsAtLimit: boolean) {}

  private note(problem: Problem | undefined): void {
    if (!problem) return;
    if (this.stopsAtLimit && problem.kind === "limit") throw new ProblemError(problem);
    const place = `${problem.file}:${problem.line}`;
    if (!this.problems.has(place)) this.problems.set(place, problem);
  }

  runWrittenTests(): void {
    for (const { name, body } of [...declared.tests]) {
      let unique = shorten(name);
      for (let n = 2; this.tests.has(unique); n++) unique = `${shorten(name)} (${n})`;
      const { execution, failure } = execute(unique, () => {
        const verdict = body();
        // `() => f(1) === 2` is a natural way to write a test, and must not pass when it is false.
        vocabulary.assert(verdict !== false, "the test returned false");
        return verdict;
      });
      this.note(failure?.problem);
      execution.outcome ??= "passed";
      this.tests.set(unique, execution);
    }
  }

  generate(random: Random): unknown[] {
    const { generate } = inputs();
    const { value, failure } = attempt(() => generate(random));
    if (failure) throw failure.problem ? new ProblemError(failure.problem) : usage(failure.message);
    if (!Array.isArray(value))
      throw usage("generate must return a list of arguments, as in [3, 5].");
    return value;
  }

  /** Runs the program on `input`, once however many groups share it. */
  member(input: unknown[]): Member {
    const text = `${inputs().call.name}(${showAll(input)})`;
    let member = this.members.get(text);
    if (!member) {
      const name = this.writtenNames.has(text) ? `${text}, generated` : text;
      const { value, failure, execution } = execute(name, () => callProgram(input));
      this.note(failure?.problem);
      // A crash violates the member's groups. It must not turn up among the written tests too.
      delete execution.outcome;
      execution.message ??= `returned ${shorten(show(value))}`;
      member = { input, output: value, execution, crashed: failure !== undefined };
      this.members.set(text, member);
    }
    return member;
  }

  /** Gives `member` an outcome: by the reference program if there is one, else by the oracle. */
  judge(member: Member): Member {
    const { execution, input, output } = member;
    const { check } = inputs();
    let right: unknown;
    if (programs.reference) {
      const expected = attemptQuietly(() => {
        instantiate(programs.reference);
        return callProgram(input);
      });
      right = expected.failure ? member.crashed : !member.crashed && same(output, expected.value);
    } else if (check) {
      right = !member.crashed && this.decide(() => check({ input, output }));
    } else {
      throw usage("This needs an oracle: add check to inputs({ ... }).");
    }
    execution.outcome = right ? "passed" : "failed";
    return member;
  }

  /** A predicate that throws does not hold. */
  private decide(predicate: () => unknown): boolean {
    const { value, failure } = attempt(predicate);
    this.note(failure?.problem);
    if (failure) return false;
    if (typeof value !== "boolean") throw usage("check and holds must return true or false.");
    return value;
  }

  /** The group that `relation` makes from `source`, unless it does not apply to it. */
  group(relation: Relation, source: Member, random: Random): BuiltGroup | undefined {
    const view = ({ input, output }: Call) => copy({ input, output });
    const { value = [], failure } = attempt(() => relation.followUps(view(source), random));
    if (!source.crashed) this.note(failure?.problem);
    if (!Array.isArray(value) || !value.every(Array.isArray)) {
      throw usage(
        `followUps of ${show(relation.name)} must return a list of inputs, as in [[3, 5]].`,
      );
    }
    const followUps = (value as unknown[][]).map((input) => this.member(input));
    const others = new Set(followUps.filter((member) => member !== source));
    if (others.size === 0) return undefined;
    const members = [source, ...others];
    const holds =
      !members.some(({ crashed }) => crashed) &&
      this.decide(() => relation.holds(view(source), ...followUps.map(view)));
    const group: Group = {
      name: `${source.execution.name}: ${relation.name}`,
      relation: relation.name,
      sources: [source.execution.name],
      follow_ups: [...others].map(({ execution }) => execution.name),
      verdict: holds ? "satisfied" : "violated",
    };
    return { group, members };
  }

  keep({ execution }: Member): void {
    this.tests.set(execution.name, execution);
  }

  keepGroup({ group, members }: BuiltGroup): void {
    this.groups.push(group);
    for (const member of members) this.keep(member);
  }

  finish(): Batch {
    return {
      tests: [...this.tests.values()],
      groups: this.groups,
      problems: [...this.problems.values()],
      printed,
      offers: {
        tests: this.writtenNames.size > 0,
        generator: declared.inputs !== undefined,
        oracle: declared.inputs?.check !== undefined,
        relations: declared.relations.map(({ name }) => name),
      },
    };
  }
}
