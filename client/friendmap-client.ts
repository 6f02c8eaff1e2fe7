import type { FileOptions } from '../vocabulary/spec.js';
import { type Requester, RunClient } from './run-client.js';
import type { RunHandle } from './run-handle.js';
import '../features/friend-import/kind.js';
import '../features/undo/kind.js';

/** The client that the package publishes: the core's, and a start for each feature's kind of run. */
export class FriendmapClient extends RunClient {
  /** Without a `language`, it speaks the job's. */
  startUndo(
    importMappingJobId: number,
    {
      force = false,
      language,
      requestedBy,
    }: Requester & Pick<FileOptions, 'language'> & { force?: boolean } = {},
  ): Promise<RunHandle> {
    return this.start(
      { kind: 'undo', id: importMappingJobId },
      { force, options: language && { language }, requestedBy },
    );
  }

  startFriendImport(
    lineUserImportId: number,
    options?: FileOptions,
    { requestedBy }: Requester = {},
  ): Promise<RunHandle> {
    return this.start({ kind: 'friend_import', id: lineUserImportId }, { options, requestedBy });
  }
}
