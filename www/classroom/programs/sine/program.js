// The sine of an angle in radians.
function sine(angle) {
  let sign = 1;
  let x = angle;
  if (x < 0) {
    sign = -sign;
    x = -x;
  }
  if (x >= 2 * Math.PI) {
    x = x % (2 * Math.PI);
  }
  if (x > Math.PI) {
    sign = -sign;
    x = x - Math.PI;
  }
  if (x > Math.PI / 2) {
    x = Math.PI - x;
  }
  if (x > 1.3) {
    // Near the peak, the series for the cosine is quicker.
    return sign * series(1.57 - x, 0);
  }
  return sign * series(x, 1);
}

// The Taylor series that starts at x to the given power.
function series(x, power) {
  let term = x ** power;
  let sum = 0;
  for (let n = power; n < 20; n += 2) {
    sum += term;
    term *= (-x * x) / ((n + 1) * (n + 2));
  }
  return sum;
}
