/** The value below which `share` of the values lie. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.floor(share * (values.length - 1))] ?? Number.NaN;
}

export function rounded(value: number): number {
  return Math.round(10 * value) / 10;
}
