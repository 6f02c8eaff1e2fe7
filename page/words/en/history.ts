import { n, some } from '../shapes.js';

export const history = {
  title: 'Import history',
  none: 'No imports yet.',
  counts: (updated: number, total: number) => `${n(updated)} of ${some(total, 'row')} updated`,
  newest: 'Newest',
  older: 'Older',
  states: {
    draft: 'Not imported',
    running: 'In progress',
    waiting: 'Waiting',
    held: 'Held',
    paused: 'Paused',
    success: 'Complete',
    partial: 'Some skipped',
    corrected: 'Corrected',
    failed: 'Failed',
    cancelled: 'Cancelled',
    stopped: 'Stopped',
    halfUndone: 'Partly undone',
    undone: 'Undone',
  },
};
