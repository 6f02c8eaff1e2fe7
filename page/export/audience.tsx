import type { VNode } from 'preact';
import { downloadName } from '../download-name.js';
import type { Job } from '../types.js';
import { useWords } from '../words/index.js';
import { Chooser } from './chooser.js';
import { useRights } from './rights.js';
/** On a result: how many of the file's people are friends, and their ids for a message. */
export function Audience({ job: { id, fileName, matchedFriends, stats } }: { job: Job }): VNode | null {
  const words = useWords().exporting;
  const rights = useRights().data;
  if (!matchedFriends) return null;
  const { total = 0, noMatch = 0, merged = 0, filtered = 0, processed } = stats ?? {};
  // Only where each row is one person, and the import has told of each.
  const isKnown = merged === 0 && processed === total && matchedFriends + noMatch === total - filtered;
  return (
    <section class="card">
      <div>
        <h2>
          {isKnown
            ? words.shareAreFriends(matchedFriends, total - filtered)
            : words.areFriends(matchedFriends)}
        </h2>
        {rights && <p class="quiet">{rights.export ? words.messageThem : words.notAllowed}</p>}
      </div>
      {rights?.export && (
        <>
          <Chooser
            choice={{ jobId: id }}
            count={matchedFriends}
            formats={['ids', 'xlsx']}
            fileName={downloadName({ id, fileName }, words.fileName)}
          />
          <p class="quiet">{words.whereToUpload}</p>
        </>
      )}
    </section>
  );
}
