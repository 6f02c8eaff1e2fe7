const LINE_END = /\r\n|\n|\r/g;

export function countLineEnds(text: string): number {
  return text.match(LINE_END)?.length ?? 0;
}
