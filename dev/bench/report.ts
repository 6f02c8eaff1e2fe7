export function report(what: string, seconds: number, ...notes: (string | undefined)[]): void {
  const line = `${what.padEnd(50)}${seconds.toFixed(2).padStart(8)} s   ${notes.filter(Boolean).join('; ')}`;
  console.log(line.trimEnd());
}

export function times(seconds: number, base: number | undefined, name: string): string | undefined {
  return base ? `${(seconds / base).toFixed(2)} × ${name}` : undefined;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}
