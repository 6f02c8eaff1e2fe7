// Keeps an old list from making a forgotten person a friend again, or copying their id into a detail.

import { caseless, type KeyValue } from '../../../rules/people/keys.js';
import { type ListedId, userIdsIn } from '../../../rules/user-ids.js';

export async function* withoutForgotten(
  batches: AsyncIterable<ListedId[]>,
  isForgotten: (key: KeyValue) => boolean,
): AsyncGenerator<ListedId[]> {
  const screen = (listed: ListedId): ListedId =>
    userIdsIn(listed.text).some((id) => isForgotten({ field: 'user_id', text: caseless(id) }))
      ? { ...listed, text: '', flaw: 'forgotten' }
      : listed;
  for await (const batch of batches) yield batch.map(screen);
}
