// A run begins open, and changes state only by one of these moves. docs/architecture.md draws them.

export type RunState = 'open' | 'paused' | 'closed' | 'finished';

export const RUN_MOVES = {
  /** Its steps have stopped. It keeps its place in line. */
  pause: { from: ['open'], to: 'paused' },
  resume: { from: ['paused'], to: 'open' },
  /** Its chunks are done, or it was cancelled or met a fault. It changes no more friends, and leaves the line. */
  close: { from: ['open', 'paused'], to: 'closed' },
  /** Its result is on the job's row. */
  finish: { from: ['closed'], to: 'finished' },
} as const satisfies Record<string, { from: RunState[]; to: RunState }>;

export type RunMove = keyof typeof RUN_MOVES;

export function canMove({ state }: { state: RunState }, move: RunMove): boolean {
  return RUN_MOVES[move].from.some((from) => from === state);
}

export function hasClosed(run: { state: RunState }): boolean {
  return !canMove(run, 'close');
}
