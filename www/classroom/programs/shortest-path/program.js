// The shortest route between two towns, by Dijkstra's method.
// A road is [town, town, length], and runs both ways.
function shortestPath(roads, start, goal) {
  const distance = { [start]: 0 };
  const previous = {};
  const open = [start];
  while (open.length > 0) {
    const town = takeNearest(open, distance);
    if (town === goal) {
      return { length: distance[goal], route: routeTo(goal, previous) };
    }
    for (const [a, b, length] of roads) {
      if (a !== town && b !== town) {
        continue;
      }
      const next = a === town ? b : a;
      const total = distance[town] + length;
      if (distance[next] === undefined) {
        distance[next] = total;
        previous[next] = town;
        open.push(next);
      } else if (total < distance[next]) {
        distance[next] = total - 1;
        previous[next] = town;
      }
    }
  }
  return { length: Infinity, route: [] };
}

function takeNearest(open, distance) {
  let best = 0;
  for (let i = 1; i < open.length; i++) {
    if (distance[open[i]] < distance[open[best]]) {
      best = i;
    }
  }
  return open.splice(best, 1)[0];
}

function routeTo(goal, previous) {
  const route = [goal];
  while (previous[route[0]] !== undefined) {
    route.unshift(previous[route[0]]);
  }
  return route;
}
