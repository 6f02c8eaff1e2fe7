import { cancellationSignal } from '@temporalio/activity';
import { usualChunkSize } from '../../db/runs/chunks.js';
import { loadFileRows, matchIntoChunks } from '../../db/runs/lookup.js';
import { planOf, type Run } from '../../db/runs/runs.js';
import { saveStaging, whileStaging } from '../../db/runs/staging.js';
import { openTable } from '../../files/table.js';
import { createKeyReader, plainKeyPattern } from '../../rules/keys.js';
import { Survey } from '../../rules/survey.js';
import type { Prepared, RunRef } from '../../vocabulary/steps.js';
import type { Dependencies } from '../run/dependencies.js';
import { withPinnedFile } from '../run/pin-file.js';
import { prepareRun } from '../run/prepare.js';
import { publishStats } from './publish-stats.js';

/** Reads the whole file into Postgres and matches every row, before any friend is written. */
export function buildLookup(deps: Dependencies, { runId }: RunRef): Promise<Prepared> {
  return prepareRun(deps, runId, (run) => stageFile(deps, run), publishStats);
}

function stageFile(deps: Dependencies, run: Run): Promise<void> {
  const plan = planOf(run);
  const { key, mappings, locale } = plan;
  const read = createKeyReader(key, locale);
  const keyRules = { target: key.target, plainPattern: plainKeyPattern(key, locale), read };

  return withPinnedFile(deps, run, async ({ file, sha256 }, options) => {
    const columns = [key, ...mappings].map(({ column }) => column);
    const { header, indexes, batches } = await openTable(file, columns, options);
    const [keyIndex = 0, ...mappingIndexes] = indexes;
    const layout = { header, keyIndex, mappingIndexes };
    const survey = new Survey(plan, layout);

    await whileStaging(deps.db, cancellationSignal(), async (tx) => {
      const total = await loadFileRows(tx, batches, (row) => {
        survey.see(row);
        return read(row.cells[keyIndex]);
      });
      await saveStaging(tx, run.id, { total, fileSha256: sha256, layout, findings: survey.findings() });
      const chunkSize = deps.settings.CHUNK_SIZE ?? usualChunkSize(total);
      await matchIntoChunks(tx, run, keyRules, { total, chunkSize });
    });
  });
}
