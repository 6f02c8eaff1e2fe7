// Files' names and cells reach the terminal, and must neither act on it nor pass for lines of ours.

/** Control characters, line separators, and the marks that turn the order of a line round. */
const ACTIVE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const SHORT: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Spells such characters out as JSON does, so JSON keeps its meaning. */
export function printable(line: string): string {
  return line.replace(
    ACTIVE,
    (sign) => SHORT[sign] ?? `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The same for a stream of CSV or JSON. Only a line end outside quotes stays one. */
export async function* printableStream(
  chunks: AsyncIterable<string | Uint8Array>,
  { isCsv }: { isCsv: boolean },
): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let isQuoted = false;
  for await (const chunk of chunks) {
    const text = typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
    yield text.replace(/"|[\r\n]|[^"\r\n]+/g, (part) => {
      if (part === '"' && isCsv) isQuoted = !isQuoted;
      if (isQuoted || (part !== '\r' && part !== '\n')) return printable(part);
      // A carriage return would let what follows overwrite the line.
      return part === '\n' ? part : '';
    });
  }
}
