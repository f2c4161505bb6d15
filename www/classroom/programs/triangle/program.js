// The kind of triangle that three sides make.
function triangle(a, b, c) {
  const short = Math.min(a, b, c);
  const long = Math.max(a, b, c);
  const medium = a + b + c - short - long;
  if (short + medium <= long) {
    return "impossible";
  }
  if (short === long) {
    return "equilateral";
  }
  if (short === medium || medium === long) {
    return "isosceles";
  }
  const first = short * 2;
  const second = medium * medium;
  const third = long * long;
  const excess = first + second - third;
  if (excess === 0) {
    return "right";
  }
  return excess > 0 ? "acute" : "obtuse";
}
