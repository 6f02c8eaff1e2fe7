import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { get, post } from '../api.js';
import { dotted } from '../byline.js';
import { go, useAction, useLoad, useRefreshOnReturn } from '../hooks.js';
import { ConfirmedButton } from '../parts/confirm.js';
import { DropZone } from '../parts/drop-zone.js';
import { ImportList } from '../parts/import-list.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Screen, Waiting } from '../parts/screen.js';
import { Folder } from '../saved/folder.js';
import { Guards } from '../saved/guards.js';
import { OwnValues } from '../saved/own-values.js';
import { savedPath } from '../saved/paths.js';
import { Trend } from '../saved/trend.js';
import { isUnderWay, stateOfFile } from '../state.js';
import type { Job, Paged, SavedFile, SavedImport } from '../types.js';
import { useWords } from '../words/index.js';

const FILES_IN_TREND = 30;
const FILES_LISTED = 10;
/** A watched folder's files come with nobody asking. */
const LOOK_AGAIN_MS = 20_000;

export function SavedImportScreen({ name }: { name: string }): VNode {
  const t = useWords();
  const words = t.saved;
  const path = savedPath(name);
  const sending = useAction();
  const removing = useAction();
  const { data, problem, refresh } = useLoad(
    path,
    async () => {
      // The files first: once none is under way, what follows is final too.
      const { items } = await get<Paged<SavedFile>>(`${path}/files`, { limit: FILES_IN_TREND });
      return { files: items, saved: await get<SavedImport>(path) };
    },
    ({ files }) => files.some(isUnderWay),
  );
  useRefreshOnReturn(refresh);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, []);
  if (!data) return <Waiting problem={problem} />;
  const { saved, files } = data;
  const { heldJobs, savedAt, savedBy } = saved;

  async function send(uploadId: string): Promise<void> {
    go(`jobs/${(await post<Job>(`${path}/jobs`, { uploadId, language: t.language })).id}`);
  }
  const entries = files.slice(0, FILES_LISTED).flatMap((file) => {
    const { jobId, fileName, arrivedAt, figures } = file;
    return jobId === null
      ? []
      : {
          href: `#/jobs/${jobId}`,
          name: fileName || `#${jobId}`,
          createdAt: arrivedAt,
          counts: figures ? words.counts(figures.rows, figures.matching, figures.errors) : '',
          state: stateOfFile(file),
        };
  });
  return (
    <Screen
      title={saved.name}
      lead={dotted(words.savedOn(t.when(savedAt)), savedBy && t.by.someone(savedBy))}
    >
      <FaultNotice fault={problem?.fault} />
      {heldJobs.length > 0 && (
        <Notice tone="warn">
          {words.heldCount(heldJobs.length)} ·{' '}
          <a href={`#/jobs/${heldJobs[0]}`}>{heldJobs.length > 1 ? words.seeHeld : words.seeOnlyHeld}</a>
        </Notice>
      )}
      <OwnValues saved={saved} onChange={(changed) => refresh({ files, saved: changed })} />
      <DropZone
        title={words.nextFile}
        hint={words.nextHint}
        button={t.upload.choose}
        onUploaded={(uploadId) => sending.run(() => send(uploadId))}
      />
      <FaultNotice fault={sending.problem?.fault} />
      <Folder saved={saved} onChange={(changed) => refresh({ files, saved: changed })} />
      <Trend files={files} />
      <section class="card">
        <h2>{words.recent}</h2>
        <ImportList entries={entries} />
      </section>
      <Guards saved={saved} onChange={(changed) => refresh({ files, saved: changed })} />
      <FaultNotice fault={removing.problem?.fault} />
      <div class="actions">
        <ConfirmedButton
          label={words.remove}
          busy={removing.busy}
          title={words.removeTitle(saved.name)}
          text={words.removeText}
          yes={words.removeYes}
          no={words.removeNo}
          onYes={() => removing.run(() => post(`${path}/remove`).then(() => go('saved')))}
        />
      </div>
    </Screen>
  );
}
