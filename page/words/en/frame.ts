import type { Language } from '../../../words/index.js';
import { day, moment, some } from '../shapes.js';

export const frame = {
  language: 'en' as Language,
  when: (iso: string) => moment('en-GB', iso),
  /** Thai gives the year in the Buddhist era, unless it is told another. */
  day: (iso: string, _era?: string) => day('en-GB', iso),
  rows: (count: number | undefined) => some(count, 'row'),
  row: (row: number) => `Row ${row}`,
  loading: 'Loading…',
  back: 'Back',
  choose: 'Choose…',
  remove: 'Remove',
  empty: 'empty',
  yes: 'Yes',
  no: 'No',
  showFewer: 'Show fewer',
  previousPage: 'Previous page',
  nextPage: 'Next page',
  shop: (name: string) => `Shop: ${name}`,
  unnamedShop: (id: number) => `account ${id}`,
  nav: {
    label: 'Main',
    import: 'Import',
    saved: 'Saved',
    friends: 'Add friends',
    people: 'People',
    history: 'History',
    language: 'Language',
  },
  steps: { label: 'Steps', names: ['File', 'Columns', 'Check', 'Import', 'Result'] },
  signedOut: {
    titles: {
      absent: 'Open this page from your CMS',
      expired: 'This link has expired',
      broken: 'This link is incomplete or mistyped',
    },
    text: 'Open the import page from your CMS to get a new link, and you will come back to where you were. Leave this tab open until then, so that values which you typed come too. Imports that have started carry on.',
  },
  stuck: { title: 'This cannot be shown', history: 'See this shop’s history', start: 'Start a new import' },
};
