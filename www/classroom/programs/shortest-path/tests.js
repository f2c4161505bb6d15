// Who knows the shortest route on a random map? There is no oracle here.
inputs({
  call: shortestPath,
  count: 16,
  generate(random) {
    const pairs = random.shuffle(["AB", "AC", "AD", "AE", "BC", "BD", "BE", "CD", "CE", "DE"]);
    const roads = pairs.slice(0, 6).map(([a, b]) => [a, b, random.pick([2, 3, 4, 9, 14])]);
    return [roads, "A", "E"];
  },
});

// The way back is as long as the way there.
relation("reverse", {
  followUps: ({ input: [roads, start, goal] }) => [[roads, goal, start]],
  holds: (there, back) => back.output.length === there.output.length,
});

// A stop on the route splits it in two. The follow-ups depend on the source's output.
relation("split", {
  followUps({ input: [roads, start, goal], output: { route } }) {
    if (route.length < 3) return [];
    return [
      [roads, start, route[1]],
      [roads, route[1], goal],
    ];
  },
  holds: (all, first, second) => all.output.length === first.output.length + second.output.length,
});

relation("double", {
  followUps: ({ input: [roads, start, goal] }) => [
    [roads.map(([a, b, length]) => [a, b, 2 * length]), start, goal],
  ],
  holds: (source, followUp) => followUp.output.length === 2 * source.output.length,
});
