/** In the API. */
export function savedPath(name: string): string {
  return `saved-imports/${encodeURIComponent(name)}`;
}

/** On the page. */
export function savedRoute(name: string): string {
  return `saved/${encodeURIComponent(name)}`;
}

/** Unlike `decodeURIComponent`, it takes an address that was cut short. */
export function nameInRoute(encoded: string): string {
  return new URLSearchParams(`name=${encoded}`).get('name') ?? '';
}
