// How far the night has got.

export function gauge({ gauges = [] }: Wire.Status, wanted: string) {
  return gauges.find(({ name }) => name === wanted)?.value;
}

export function hasSunRisen(status: Wire.Status) {
  return gauge(status, "night") === "the sun has risen";
}

/** The night is over, whether or not it is to start again. */
export function isDawn(status: Wire.Status) {
  return gauge(status, "night") === "over" || hasSunRisen(status);
}
