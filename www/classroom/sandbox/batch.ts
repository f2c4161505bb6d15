// Builds the tests and metamorphic groups that a request asks for.
import { ProblemError, type Batch, type Execution, type Group, type Problem } from "./protocol";
import { shorten, type Attempt, type Call, type Executed, type Suite } from "./suite";

/** A call of the program on one input. */
export interface Member extends Call<unknown> {
  execution: Execution;
  crashed: boolean;
}

export interface BuiltGroup {
  group: Group;
  members: Member[];
}

const callOf = ({ input, output }: Member) => ({ input, output });

export class BatchBuilder {
  readonly declared;
  private readonly tests = new Map<string, Execution>();
  private readonly groups: Group[] = [];
  private readonly problems = new Map<string, Problem>();
  private readonly members = new Map<string, Member>();
  private readonly writtenNames;

  /** With `stopsAtLimit`, an endless loop ends the batch instead of one test. */
  constructor(
    readonly suite: Suite,
    private readonly options: { hasReference: boolean; stopsAtLimit: boolean },
  ) {
    this.declared = suite.declarations();
    this.writtenNames = new Set(this.declared.tests);
  }

  private usage(message: string): ProblemError {
    return new ProblemError({ kind: "exception", message, file: this.declared.file });
  }

  private inputs() {
    if (this.declared.inputs) return this.declared.inputs;
    throw this.usage("This needs a generator: add inputs to the tests.");
  }

  private note(problem: Problem | undefined): void {
    if (!problem) return;
    if (this.options.stopsAtLimit && problem.kind === "limit") throw new ProblemError(problem);
    const place = `${problem.file}:${problem.line}`;
    if (!this.problems.has(place)) this.problems.set(place, problem);
  }

  private execution(name: string, executed: Executed<unknown>): Execution {
    const { covered, slices, fallback, failure } = executed;
    this.note(failure?.problem);
    return { name, covered, slices, fallback, message: failure?.message, trace: failure?.trace };
  }

  runWrittenTests(): void {
    for (const [index, name] of this.declared.tests.entries()) {
      let unique = shorten(name);
      for (let n = 2; this.tests.has(unique); n++) unique = `${shorten(name)} (${n})`;
      const executed = this.suite.runTest(index);
      const outcome = executed.failure ? "failed" : "passed";
      this.tests.set(unique, { ...this.execution(unique, executed), outcome });
    }
  }

  generate(chance: unknown): unknown {
    this.inputs();
    const { value, failure } = this.suite.generate(chance);
    if (failure?.problem) throw new ProblemError(failure.problem);
    if (value !== undefined) return value;
    throw this.usage(failure?.message ?? "generate must return a list of arguments, as in [3, 5].");
  }

  /** Runs the program on `input`, once however many groups share it. */
  member(input: unknown): Member {
    this.inputs();
    const text = this.suite.describe(input);
    let member = this.members.get(text);
    if (!member) {
      const name = this.writtenNames.has(text) ? `${text}, generated` : text;
      const executed = this.suite.call(input);
      // A crash violates the member's groups. It has no outcome, which would count among the written tests.
      const execution = this.execution(name, executed);
      execution.message ??= `returned ${shorten(this.suite.show(executed.value))}`;
      member = { input, output: executed.value, execution, crashed: !!executed.failure };
      this.members.set(text, member);
    }
    return member;
  }

  /** Gives `member` an outcome: by the reference program if there is one, else by the oracle. */
  judge(member: Member): Member {
    let right: boolean | undefined;
    if (this.options.hasReference) {
      const { value, failure } = this.suite.agreesWithReference(callOf(member));
      right = failure ? member.crashed : !member.crashed && value;
    } else if (this.inputs().hasOracle) {
      right = !member.crashed && this.decide(this.suite.check(callOf(member)));
    } else {
      throw this.usage("This needs an oracle: add check to inputs.");
    }
    member.execution.outcome = right ? "passed" : "failed";
    return member;
  }

  /** A predicate that throws does not hold. */
  private decide({ value, failure }: Attempt<boolean>): boolean {
    this.note(failure?.problem);
    if (failure) return false;
    if (value === undefined) throw this.usage("check and holds must return true or false.");
    return value;
  }

  /** The group that a relation makes from `source`, unless it does not apply to it. */
  group(relation: number, source: Member, chance: unknown): BuiltGroup | undefined {
    const name = this.declared.relations[relation] ?? "";
    const { value, failure } = this.suite.followUps(relation, callOf(source), chance);
    if (!source.crashed) this.note(failure?.problem);
    if (!value && !failure) {
      throw this.usage(`The follow-ups of "${name}" must be a list of inputs, as in [[3, 5]].`);
    }
    const followUps = (value ?? []).map((input) => this.member(input));
    const others = new Set(followUps.filter((member) => member !== source));
    if (others.size === 0) return undefined;
    const members = [source, ...others];
    const holds =
      !members.some(({ crashed }) => crashed) &&
      this.decide(this.suite.holds(relation, [source, ...followUps].map(callOf)));
    const group: Group = {
      name: `${source.execution.name}: ${name}`,
      relation: name,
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
    const { tests, inputs, relations } = this.declared;
    return {
      tests: [...this.tests.values()],
      groups: this.groups,
      problems: [...this.problems.values()],
      printed: this.suite.printed(),
      offers: {
        tests: tests.length > 0,
        generator: inputs !== undefined,
        oracle: inputs?.hasOracle ?? false,
        relations,
      },
    };
  }
}
