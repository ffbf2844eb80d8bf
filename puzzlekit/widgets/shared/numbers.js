// Small sums.

export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** How many of the first `length` places pass a test that holds up to some place, and no further. */
export function countWhile(length, passes) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A number as Python's sentences write it, such as 20,000. */
export function written(number) {
  return number.toLocaleString("en");
}
