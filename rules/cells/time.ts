import { toAscii } from './ascii.js';

/** A date cell without its time of day, which moves the date only where it has an offset. */
interface SplitTime {
  date: string;
  /** The time as it is written, from midnight. Absent if there is none. */
  seconds?: number;
  /** From the date's midnight in UTC to the moment meant. */
  utcMinutes?: number;
}

const DAY_MS = 86_400_000;
const YEAR_10000 = Date.UTC(10_000, 0);

const NO_TIME = /^[\d/.-]+$/;
/** What programs write. TIME reads it too, several times slower. */
const USUAL_TIME =
  /^([\d/.-]{8,10})[ T]([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?(?:(Z)|\+(0\d):00)?)?$/;
const TIME = new RegExp(
  String.raw`(?:(?<iso>(?<=\d)t)|,? (?:at |เวลา ?|- )?|(?<=[日)]))(?<half>午前|午後|凌晨|清晨|早上|上午|中午|下午|晚上)? ?` +
    String.raw`(?<hour>\d\d?)(?:[:.時](?<minute>\d\d)分?(?:[:.]?(?<second>\d\d)秒?(?:[.,]\d+)?)?|(?= ?[ap]\.?m))` +
    String.raw`(?: ?(?<meridiem>[ap])\.?m\.?| ?น\.?)?` +
    '(?: ?(?<zone>z|utc|gmt|ict|jst))?' +
    String.raw`(?:(?<gap> )?(?<sign>[-+])(?<offsetHour>\d\d?)(?::?(?<offsetMinute>\d\d))?(?: ?(?:utc|ict|jst|\([a-z ]+\)))?)?$`,
);
const AFTERNOON = ['p', '午後', '中午', '下午', '晚上'];
const ZONE_HOURS: Record<string, number> = { z: 0, utc: 0, gmt: 0, ict: 7, jst: 9 };

/** The date comes back in lower case, with single spaces. Undefined if the time is impossible or in doubt. */
export function splitTime(text: string): SplitTime | undefined {
  if (NO_TIME.test(text)) return { date: text };
  const usual = USUAL_TIME.exec(text);
  if (!usual) return splitTypedTime(toAscii(text).toLowerCase().replace(/ {2,}/g, ' '));
  const [, date = '', hour, minute, second, utc, hoursAhead] = usual;
  const minutes = Number(hour) * 60 + Number(minute);
  const seconds = minutes * 60 + Number(second ?? 0);
  if (!utc && !hoursAhead) return { date, seconds };
  return { date, seconds, utcMinutes: minutes - Number(hoursAhead ?? 0) * 60 };
}

function splitTypedTime(text: string): SplitTime | undefined {
  const match = TIME.exec(text);
  if (!match?.groups) return { date: text };
  const date = text.slice(0, match.index);
  const {
    iso,
    half,
    hour,
    minute = '0',
    second,
    meridiem,
    zone,
    gap,
    sign,
    offsetHour,
    offsetMinute,
  } = match.groups;
  const hours = hourOfDay(Number(hour), meridiem ?? half);
  const minutes = hours * 60 + Number(minute);
  if (minutes > 24 * 60 || Number(minute) > 59 || Number(second) > 60) return undefined;
  const seconds = minutes * 60 + Number(second ?? 0);
  if (!sign) return { date, seconds, utcMinutes: zone ? minutes - 60 * (ZONE_HOURS[zone] ?? 0) : undefined };

  const offset = Number(offsetHour) * 60 + Number(offsetMinute ?? 0);
  const mayBeRange = sign === '-' && !iso && !second && !zone && !gap; // 10:00-12:00
  if (mayBeRange || offset > 14 * 60 || Number(offsetMinute) > 59) return undefined;
  return { date, seconds, utcMinutes: sign === '-' ? minutes + offset : minutes - offset };
}

function hourOfDay(hour: number, half: string | undefined): number {
  if (half === undefined || hour > 12) return hour;
  return (hour % 12) + (AFTERNOON.includes(half) ? 12 : 0);
}

/** Gives the milliseconds by which `timeZone` is ahead of UTC at a moment. */
export function createOffsetReader(timeZone: string): (moment: number) => number {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  return (moment) => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([-+−])(\d+):(\d+)(?::(\d+))?/.exec(format.format(moment)) ?? [];
    return (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * (sign === '+' ? 1000 : -1000);
  };
}

/** Moves a date with its `utcMinutes` to `timeZone`. Intl is slow, so it is asked once for each day. */
export function createLocalDate(timeZone: string): (date: string, utcMinutes: number) => string | undefined {
  const offsetAt = createOffsetReader(timeZone);
  const midnightOffsets = new Map<number, number>();
  const offsetAtMidnight = (day: number): number => {
    const offset = midnightOffsets.get(day) ?? offsetAt(day * DAY_MS);
    midnightOffsets.set(day, offset);
    return offset;
  };
  return (date, utcMinutes) => {
    const midnight = Date.parse(date);
    const moment = midnight + utcMinutes * 60_000;
    const day = Math.floor(moment / DAY_MS);
    const early = offsetAtMidnight(day);
    const offset = early === offsetAtMidnight(day + 1) ? early : offsetAt(moment);
    const local = moment + offset;
    if (local >= midnight && local < midnight + DAY_MS) return date;
    return local < YEAR_10000 ? new Date(local).toISOString().slice(0, 10) : undefined;
  };
}
