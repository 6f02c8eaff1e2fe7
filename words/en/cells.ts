import { figure, quote, quoteAll } from '../quoting.js';

/** Another cell of the column. It may be another person's, so it is never quoted. */
type Example = { row: number };
type Choices = { options: string[]; more: number };
type TwoDays = { dmy: string; mdy: string };

const COUNTRIES = new Intl.DisplayNames('en', { type: 'region' });
const ORDERS = { dmy: 'day first', mdy: 'month first' };
const MARKS = { '.': 'point', ',': 'comma' };
const SEPARATORS: Record<string, string> = {
  ',': 'commas',
  ';': 'semicolons',
  '|': 'pipes (|)',
  '\n': 'line breaks',
  ' ::: ': 'three colons (:::)',
};
const AND = new Intl.ListFormat('en-GB');

export const separatorNames = (separators: string[]): string =>
  AND.format(separators.map((separator) => SEPARATORS[separator] ?? separator));

const cite = (example: Example | undefined, habit: string): string =>
  example ? `${habit} (as in row ${example.row})` : habit;
const choose = ({ options, more }: Choices): string =>
  `Use one of ${quoteAll(options)}${more > 0 ? ` or the ${figure(more)} more in the CMS` : ''}, or say which one it stands for.`;

/** Why a cell is refused. Each sentence goes on from the cell's column and value: `Tier: "x" …`. */
export const cells = {
  spreadsheet_error: () => 'is a spreadsheet error. Repair the formula, or type the value.',
  ditto_mark: () => 'is a ditto mark. Write the value that it stands for.',
  masked_value: () =>
    'is partly hidden by asterisks, as marketplaces hide their buyers. Write the whole value, or leave the column out.',
  filler_value: () =>
    'is a filler that people type when they have no number. Write the real one, or leave it blank.',
  'no_match.filler': () =>
    'is a filler that people type when they have no number, so it finds nobody. Write the real one.',
  damaged_number: () => 'was rounded by a spreadsheet. Format the column as Text and enter it again.',
  damaged_text: () => 'lost its letters when the file was saved. Save the original as XLSX or CSV UTF-8.',
  'damaged_text.garbled': () =>
    'was garbled by a program that read it in the wrong encoding. Export it again from its source, as XLSX or CSV UTF-8.',
  'damaged_text.control': () => 'has an invisible control character in it. Type it again.',
  'damaged_text.made_date': () =>
    'was turned into a date by a spreadsheet, as happens to a house number like 12/3. Format the column as Text and enter it again.',
  too_long: ({ maxLength }: { maxLength: number }) => `is longer than ${maxLength} characters. Shorten it.`,
  'type_conflict.given_list': () => 'is a list, but the target holds one value. Give one value.',

  invalid_email: () => 'is not an email address. Write one, like name@example.com.',
  'invalid_email.several': () => 'holds several email addresses. Keep one.',
  'invalid_email.hidden_character': () => 'has an invisible character in it. Type the address again.',
  'invalid_email.keyboard': () =>
    'mixes Thai and Latin letters, probably from the wrong keyboard. Type the address again.',

  invalid_mobile_no: ({ country, example }: { country: string; example?: string }) =>
    `is not a phone number in ${COUNTRIES.of(country)}. Write one whole number${example ? `, like ${example}` : ''}.`,
  'invalid_mobile_no.several': () => 'holds several phone numbers, and only one can be stored. Keep one.',
  'invalid_mobile_no.foreign': ({ country }: { country: string }) =>
    `is not a phone number in ${COUNTRIES.of(country)}. Import foreign numbers into a text attribute.`,

  invalid_number: () => 'is not a number. Write one in digits, like 1234.5 or -20.',
  'invalid_number.too_precise': ({ digits }: { digits: number }) =>
    `has more than ${digits} digits. Round it, or import it into a text attribute.`,
  'invalid_number.against_decimal': ({ decimal }: { decimal: '.' | ',' }) =>
    `does not fit the decimal ${MARKS[decimal]} chosen for this column. Write it like 1234${decimal}5, or change that choice.`,
  'ambiguous_number.decimal': ({
    usual,
    other,
    example,
  }: {
    usual: number;
    other: number;
    example?: Example;
  }) =>
    `could be ${usual} or ${other}, as the column also has ${cite(example, 'numbers with the other decimal mark')}. Choose the column's decimal mark.`,
  'ambiguous_number.dash': () =>
    'could mean zero or no value. Write 0, leave it blank, or say which it stands for.',
  'ambiguous_number.plus': ({ example }: { example?: Example }) =>
    `could be a change or a new total, as the column has ${cite(example, 'numbers with a plus')}. Choose whether the column adds to the stored number or sets it.`,

  invalid_boolean: () => 'is neither yes nor no. Write yes/no, y/n, true/false, 1/0 or ใช่/ไม่ใช่.',

  invalid_date: () => 'is not a date. Write a real day, like 2024-03-15.',
  'invalid_date.day_number': () =>
    'is a number, not a date. If it is how a spreadsheet counts days, format the column as Date and save again.',
  'invalid_date.bare_year': () =>
    'is probably a bare year that a spreadsheet took for a date before 1908. Write the whole day, like 2024-03-15.',
  'invalid_date.blank': () =>
    'is blank, so nothing says whether this row is newer than what is stored. Fill it in.',
  'invalid_date.future': () =>
    'is in the future, so this row would outrank every later one. Write the day on which it was filled in.',
  'invalid_date.too_early': () =>
    'is before 1900, so its year is probably made up. Write the real day, or leave it blank.',
  'invalid_date.against_order': ({ order }: { order: 'dmy' | 'mdy' }) =>
    `goes against the order chosen for this column (${ORDERS[order]}). Write it like 2024-03-15, or change that choice.`,
  'ambiguous_date.order': ({ dmy, mdy }: TwoDays) =>
    `could be ${dmy} or ${mdy}. Write the year first, or choose the column's date order.`,
  'ambiguous_date.mixed_orders': ({
    dmy,
    mdy,
    dayFirst,
    monthFirst,
  }: TwoDays & { dayFirst?: Example; monthFirst?: Example }) =>
    `could be ${dmy} or ${mdy}, as the column has both ${cite(dayFirst, 'dates with the day first')} and ${cite(monthFirst, 'dates with the month first')}. Write the year first, or choose the column's date order.`,
  'ambiguous_date.short_year': () =>
    "has a two-digit year. Write all four, like 2024 or 2567, or choose the column's era and century.",
  'ambiguous_date.unplaced_year': () =>
    "does not show which part is the year. Write it like 2024-03-15, or choose the column's date order if the year comes last.",
  'ambiguous_date.hidden_part': () =>
    'is a date whose format hides its year or day, so a spreadsheet may have made that part up. Show the whole date, check it and save again.',
  'ambiguous_date.half_swapped': () =>
    'may have had its day and month swapped by Excel, which took only some of the column for dates. Import the export itself, before Excel has opened it.',

  invalid_option: (choices: Choices) => `is not an option. ${choose(choices)}`,
  'invalid_option.item': ({ item, ...choices }: Choices & { item: string }) =>
    `has ${quote(item)}, which is not an option. ${choose(choices)}`,
  'invalid_option.several': () => 'fits several options. Spell it exactly as the one you mean.',
  'invalid_option.no_options': () => 'is not an option. The attribute has none yet: add them in the CMS.',

  ambiguous_list: ({ separators }: { separators: string[] }) =>
    `has a comma that may part two items or belong to one, as the column has ${separatorNames(separators)}. Choose the column's separators.`,
};
