import { n, some } from '../shapes.js';

export const waiting = {
  offerTitle: 'Keep these people’s rows until they add you?',
  offerText:
    'If one of them adds your account, or gives their phone or email, their details and points are filled in within minutes. Nothing that they already have is overwritten.',
  tick: 'Keep their rows for 30 days',
  willWait: (count: number) => `${some(count, 'row')} will wait.`,
  risk: 'Someone who registers with another person’s phone gets that person’s details and points. Use this only if you trust how your phones are confirmed.',
  day: (iso: string) => new Date(iso).toLocaleDateString('en-GB', { day: 'numeric', month: 'long' }),
  came: (count: number) => `${n(count)} came later`,
  still: (came: number, waiting: number, until: string) =>
    `${n(came)} came later, ${n(waiting)} still waiting, until ${until}`,
  meanwhile:
    'A waiting row goes in by itself once its person can be found. Undoing this import takes those back too.',
  over: 'No row of this import is waiting any more.',
  skipped: (count: number) =>
    `${some(count, 'row')} found a friend later, but had a fault and did not go in.`,
  stop: 'Stop waiting',
  stopTitle: 'Stop waiting for these people?',
  stopText: 'The rows that still wait are deleted. Those that have gone in stay.',
  stopYes: 'Yes, stop',
  stopNo: 'Keep waiting',
  badge: 'came later',
};
