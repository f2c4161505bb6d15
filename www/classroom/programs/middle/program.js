// The middle one of three numbers.
function middle(a, b, c) {
  let answer = b;
  if (a <= b) {
    if (c < a) {
      answer = a;
    } else if (c < b) {
      answer = c;
    }
  } else if (c >= a) {
    answer = c;
  } else if (c > b) {
    answer = c;
  }
  return answer;
}
