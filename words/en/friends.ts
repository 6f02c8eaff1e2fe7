/** What a friend import says in its note and details. */
export const friends = {};
