import { BatchBuilder, type Member } from "./batch";
import type { Batch, Request } from "./protocol";
import type { Suite } from "./suite";

const DEFAULT_SOURCES = 12;
/** Inputs drawn in search of one that runs a wanted line. */
const DRAWS = 400;

/** Distinct generated calls, until `draws` inputs have been drawn. */
function* sources(batch: BatchBuilder, random: unknown, draws: number): Generator<Member> {
  const seen = new Set<Member>();
  for (let draw = 0; draw < draws; draw++) {
    const member = batch.member(batch.generate(random));
    if (!seen.has(member)) yield member;
    seen.add(member);
  }
}

/** Each relation has chance of its own, so that editing one leaves the others' groups alone. */
function groupMaker(batch: BatchBuilder, seed: number) {
  const streams = batch.declared.relations.map(() => batch.suite.chance(seed + 1));
  return (source: Member) =>
    streams.flatMap((random, relation) => batch.group(relation, source, random) ?? []);
}

export function serve(suite: Suite, request: Request, hasReference: boolean): Batch {
  const batch = new BatchBuilder(suite, { hasReference, stopsAtLimit: request.kind === "pool" });
  const { declared } = batch;
  const random = suite.chance(request.seed);
  const groupsOf = groupMaker(batch, request.seed);
  const sample = (count: number) => sources(batch, random, count * 10).take(count);

  switch (request.kind) {
    case "suite":
      batch.runWrittenTests();
      if (declared.relations.length === 0) break;
      for (const source of sample(declared.inputs?.count ?? DEFAULT_SOURCES)) {
        for (const built of groupsOf(source)) batch.keepGroup(built);
      }
      break;

    case "inputs":
      for (const input of request.inputs) batch.keep(batch.judge(batch.member(suite.adopt(input))));
      break;

    case "pool":
      for (const source of sample(request.count)) {
        if (request.unit === "tests") batch.keep(batch.judge(source));
        for (const built of request.unit === "groups" ? groupsOf(source) : []) {
          for (const member of built.members) batch.judge(member);
          batch.keepGroup(built);
        }
      }
      break;

    case "covering": {
      const known = new Set(request.known);
      const wanted = ({ execution }: Member) =>
        request.lines.some((line) => execution.covered.includes(line));
      const candidates = sources(batch, random, DRAWS);
      if (request.unit === "tests") {
        const fresh = candidates.filter((m) => wanted(m) && !known.has(m.execution.name));
        for (const member of fresh.take(request.count)) batch.keep(batch.judge(member));
      } else {
        const fresh = candidates
          .flatMap(groupsOf)
          .filter(({ group, members }) => members.some(wanted) && !known.has(group.name));
        for (const built of fresh.take(request.count)) batch.keepGroup(built);
      }
    }
  }
  return batch.finish();
}
