import { createHash } from 'node:crypto';

export function pad(value: number, length: number): string {
  return String(value).padStart(length, '0');
}

export function pick<T>(n: number, trait: string, choices: T[]): T {
  return choices[draw(n, trait, choices.length)] as T;
}

/** A number below `limit` that looks random, and is the same for a customer's trait every time. */
export function draw(n: number, trait: string, limit: number): number {
  return digest(n, trait).readUInt32BE() % limit;
}

export function digest(n: number, trait: string): Buffer {
  return createHash('sha256').update(`${n} ${trait}`).digest();
}

/** True for about `percent` of the customers. */
export function chance(n: number, trait: string, percent: number): boolean {
  return draw(n, trait, 100) < percent;
}

export function numbers(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, place) => first + place);
}
