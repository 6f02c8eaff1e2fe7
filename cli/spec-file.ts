import { WrongCall } from '../vocabulary/faults.js';
import { parseInput } from '../vocabulary/input.js';
import { type Spec, specSchema } from '../vocabulary/spec.js';
import { MOST_SPEC_BYTES } from '../vocabulary/spec-limit.js';
import { withLocalFile } from './local-file.js';

export function readSpecFile(path: string): Promise<Spec> {
  return withLocalFile(path, async ({ file }) => {
    const notJson = new WrongCall('invalid_input.spec_file', { path });
    if ((await file.stat()).size > MOST_SPEC_BYTES) throw notJson;
    // A Response reads past the byte order mark that Notepad writes.
    const json = await new Response(await file.readFile()).json().catch(() => {
      throw notJson;
    });
    return parseInput(specSchema, json, 'spec');
  });
}
