// A program that prints the timestamp 0 writes 1970-01-01 07:00:00. The bare day is somebody's birthday.
import { daysOf, splitDate } from './days.js';
import { createOffsetReader } from './time.js';

const NEAR_1970 = /(?:19|\/)(?:69|70)|251[23]/;
const SHORTEST = '1/1/70 7:00'.length;
/** Each day's midnight, in seconds from that of 1 January 1970. */
const MIDNIGHTS = new Map<string | undefined, number>([
  ['1970-01-01', 0],
  ['70-01-01', 0],
  ['1969-12-31', -86_400],
  ['69-12-31', -86_400],
]);

/** A time without an offset may be in UTC or in `timeZone`. */
export function createUnixZeroTest(timeZone: string): (text: string) => boolean {
  let localZero: number | undefined;
  return (text) => {
    if (text.length < SHORTEST || !NEAR_1970.test(text)) return false;
    const { date, seconds, utcMinutes } = splitDate(text) ?? {};
    if (seconds === undefined || seconds % 60 !== 0) return false;
    const days = daysOf(date);
    const midnight = MIDNIGHTS.get(days?.dmy ?? days?.mdy);
    if (midnight === undefined) return false;
    if (utcMinutes !== undefined) return midnight + utcMinutes * 60 === 0;
    localZero ??= createOffsetReader(timeZone)(0) / 1000;
    return [0, localZero].includes(midnight + seconds);
  };
}
