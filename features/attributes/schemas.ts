import { z } from 'zod';
import { LONGEST_WORDING } from '../../vocabulary/attributes.js';
import { definitionSchema } from '../../vocabulary/spec.js';

export const attributeSchema = definitionSchema.extend({
  key: z.string().max(LONGEST_WORDING).describe('Its target is custom.<key>'),
});
