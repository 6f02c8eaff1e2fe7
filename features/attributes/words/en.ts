type Key = { key: string };

export const attributes = {
  attribute_exists: ({ key, type }: Key & { type: string }) =>
    `The account already has an attribute "${key}" (${type}). Use that one, or choose another key.`,
  attribute_refused: ({ key, rule }: Key & { rule?: string }) =>
    `The CMS refused the attribute "${key}"${rule ? ` (${rule})` : ''}. Create it in the CMS.`,
  may_not_define: () =>
    'friendmap may not insert into attribute_definition. Create the attribute in the CMS, or give the grant that "friendmap doctor" shows.',
  'invalid_attribute.key': ({ key }: Key) =>
    `"${key}" cannot be a key. Begin with a letter, and use up to 64 letters, digits, _ and -.`,
  'invalid_attribute.no_options': () => 'A select needs at least one option.',
  'invalid_attribute.options': ({ type }: { type: string }) =>
    `Only a select or a list has options, and this is a ${type}.`,
  'invalid_attribute.option_twice': ({ option }: { option: string }) =>
    `The option "${option}" is there twice.`,
};
