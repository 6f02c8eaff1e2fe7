// The API's answers, from its own schemas.

import type { z } from 'zod';
import type * as api from '../api/schemas.js';
import type * as friends from '../features/friend-import/schemas.js';
import type * as people from '../features/people/schemas.js';
import type * as proposal from '../features/proposal/schemas.js';
import type * as saved from '../features/saved-imports/schemas.js';
import type { keptFriends } from '../features/undo/schemas.js';
import type {} from '../features/waiting/schemas.js';
import type * as views from '../vocabulary/views.js';

/** As JSON carries it. */
type Sent<T> = T extends Date ? string : T extends object ? { [Key in keyof T]: Sent<T[Key]> } : T;
type Answer<Schema extends z.ZodType> = Sent<z.infer<Schema>>;

export type Account = Answer<typeof api.account>;
export type Targets = Answer<typeof api.targets>;
export type Rights = Answer<typeof api.rights>;
export type Target = Targets['targets'][number];
export type Preview = z.infer<typeof proposal.preview>;
export type Encodings = Answer<typeof proposal.encodings>;
export type SkippedPage = Answer<typeof api.skippedRows>;
export type KeptPage = Answer<typeof keptFriends>;
export type RejectedPage = Answer<typeof friends.rejectedRows>;
export type Paged<Item> = Omit<Answer<ReturnType<typeof api.pageOf>>, 'items'> & { items: Item[] };

export type JobSummary = Sent<views.JobSummary>;
export type Job = Sent<views.JobDetails>;
export type FriendImportSummary = Answer<typeof friends.friendImportSummarySchema>;
export type FriendImport = Answer<typeof friends.friendImportSchema>;
export type SavedImport = Answer<typeof saved.savedImportSchema>;
export type SavedFile = Answer<typeof saved.savedFileSchema>;
export type SavedJob = NonNullable<Job['saved']>;
export type FriendChange = Sent<people.HistoryEntry>;
export type Forgetting = Sent<people.Forgetting>;
export type Progress = views.Activity;
export type Validation = NonNullable<Job['validation']>;
/** What a check and an import both report. */
export type Report = Validation | NonNullable<Job['stats']>;
