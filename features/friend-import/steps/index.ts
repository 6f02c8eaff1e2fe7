import { addFriends } from './add-friends.js';
import { claimFriendImport, loadFriendImport } from './load-friend-import.js';
import { stageUserIds } from './stage-user-ids.js';
import { finalizeFriendImport } from './summary.js';

export const steps = {
  loading: { loadFriendImport },
  long: { stageUserIds, addFriends },
  short: { claimFriendImport, finalizeFriendImport },
};
