// The API's answers as a caller receives them. The page imports these, as types only.

import type { z } from 'zod';
import type * as people from '../vocabulary/people.js';
import type * as saved from '../vocabulary/saved.js';
import type * as views from '../vocabulary/views.js';
import type * as schemas from './schemas.js';

type Json<T> = T extends Date ? string : T extends object ? { [Name in keyof T]: Json<T[Name]> } : T;
type Answer<Schema extends z.ZodType> = Json<z.infer<Schema>>;

export type Account = Answer<typeof schemas.account>;
export type Targets = Answer<typeof schemas.targets>;
export type Upload = Answer<typeof schemas.upload>;
export type Preview = z.infer<typeof schemas.preview>;
export type Encodings = Answer<typeof schemas.encodings>;
export type Job = Answer<typeof views.jobSchema>;
export type JobSummary = Answer<typeof views.jobSummarySchema>;
export type SkippedRows = Answer<typeof schemas.skippedRows>;
export type FriendImport = Answer<typeof views.friendImportSchema>;
export type FriendImportSummary = Answer<typeof views.friendImportSummarySchema>;
export type RejectedIds = Answer<typeof schemas.rejectedIds>;
export type SavedImport = Answer<typeof saved.savedImportSchema>;
export type SavedFile = Answer<typeof saved.savedFileSchema>;
export type Found = Answer<typeof people.foundSchema>;
export type History = Answer<typeof people.historySchema>;
export type Forgetting = Answer<typeof people.forgettingSchema>;
export type Paged<Item> = z.infer<ReturnType<typeof schemas.pageOf<z.ZodType<Item>>>>;
export type Problem = schemas.Problem;
