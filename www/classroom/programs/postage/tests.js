// The arguments are: kilos, abroad, express, member.
test("light", () => assertEqual(postage(1, false, false, false), 300));
test("heavy", () => assertEqual(postage(7, false, false, false), 800));
test("member", () => assertEqual(postage(2, false, false, true), 250));
test("abroad", () => assertEqual(postage(1, true, false, false), 600));
test("abroad, 4 kilos", () => assertEqual(postage(4, true, false, true), 950));
test("express", () => assertEqual(postage(1, false, true, false), 500));
test("express, 3 kilos", () => assertEqual(postage(3, false, true, false), 600));
test("express, member", () => assertEqual(postage(2, false, true, true), 450));
test("express, 1 kilo, member", () => assertEqual(postage(1, false, true, true), 450));
test("express, 2 kilos", () => assertEqual(postage(2, false, true, false), 500));
test("abroad, 6 kilos", () => assertEqual(postage(6, true, false, false), 1550));
test("abroad, 9 kilos", () => assertEqual(postage(9, true, false, false), 2150));

inputs({
  call: postage,
  generate: (random) => [random.int(1, 9), random.bool(), random.bool(0.3), random.bool()],
  check({ input: [kilos, abroad, express, member], output }) {
    const home = 100 * Math.max(3, kilos + 1) + 200 * express;
    const price = home + abroad * (home + 150 * (kilos > 5)) - 50 * member;
    return Math.abs(output - price) < 1e-6;
  },
});

relation("send abroad", {
  followUps: ({ input: [kilos, abroad, express, member] }) =>
    abroad || member ? [] : [[kilos, true, express, member]],
  holds: (home, abroad) => abroad.output >= 2 * home.output,
});

relation("add express", {
  followUps: ({ input: [kilos, abroad, express, member] }) =>
    abroad || express ? [] : [[kilos, abroad, true, member]],
  holds: (slow, fast) => fast.output === slow.output + 200,
});
