// An attribute that friendmap is asked to create in the CMS.

/** The CMS's types, and the kind of target that each is. */
export const ATTRIBUTE_KINDS = {
  string: 'text',
  number: 'number',
  boolean: 'boolean',
  date: 'date',
  select: 'select',
  list: 'list',
} as const;
export type AttributeType = keyof typeof ATTRIBUTE_KINDS;
export const ATTRIBUTE_TYPES = Object.keys(ATTRIBUTE_KINDS) as [AttributeType, ...AttributeType[]];

export const ATTRIBUTE_KEY = /^\p{L}[\p{L}\p{M}\p{N}_-]{0,63}$/u;
export const MOST_OPTIONS = 200;
export const LONGEST_WORDING = 255;
