const LINE_END = /\r\n|\n|\r/g;

export function endsLine(text: string): boolean {
  const code = text.charCodeAt(text.length - 1);
  return code === 10 || code === 13;
}

export function countLineEnds(text: string): number {
  return text.match(LINE_END)?.length ?? 0;
}
