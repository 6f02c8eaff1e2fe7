/** As `2024-03-15`, by default where the program runs. */
export function isoDay(moment: Date, timeZone?: string): string {
  // Swedish writes a day as ISO does.
  return moment.toLocaleDateString('sv', { timeZone });
}
