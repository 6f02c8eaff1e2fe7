import { type Logger, pino } from 'pino';
import { describeError, errorFrames } from './errors.js';

function withoutData(error: unknown): { type: string; at: string[] } {
  return { type: describeError(error), at: errorFrames(error).slice(0, 6) };
}

const standardError = pino.destination({ fd: 2, sync: true });
let writeLine = (line: string): void => void standardError.write(line);

/** JSON lines on standard error. An error logged as `err` or `error` loses its message, which may quote a cell. */
export const log: Logger = pino(
  {
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: withoutData, error: withoutData },
  },
  { write: (line) => writeLine(line) },
);

/** For a command that a person runs: a line's message and its error's type, in place of JSON with a stack. */
export function logPlainly(print: (text: string) => void): void {
  writeLine = (line) => {
    const { msg, err } = JSON.parse(line);
    print(err ? `${msg} (${err.type})` : msg);
  };
}

/** Node would print warnings and crashes as plain text, and a crash with its message. */
export function logStrayOutput(): void {
  process.removeAllListeners('warning').on('warning', ({ name, message }) => log.warn({ name }, message));
  process.on('uncaughtException', (err) => {
    log.fatal({ err }, 'Crashed');
    process.exit(1);
  });
}
