// Who has been forgotten, as far as imports and exports must know.

/** SQL for the ids of the account's forgotten friends. */
export function forgottenFriends(accountId: number): string {
  return `select friend_id from friendmap.forgotten_friend where account_id = ${accountId}`;
}
