import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Choice, ExportFormat } from '../../features/export/schemas.js';
import { download, post } from '../api.js';
import { useAction, useLoad } from '../hooks.js';
import { Button } from '../parts/button.js';
import { FaultNotice } from '../parts/notice.js';
import { useWords } from '../words/index.js';
import { Conditions } from './conditions.js';

/** A count looks through the whole account, so it waits until she has stopped typing. */
const PAUSE_MS = 400;

interface Props {
  choice: Choice;
  /** The first is the main one. */
  formats: ExportFormat[];
  fileName: string;
}

export function Downloads({ choice, formats, fileName }: Props): VNode {
  const words = useWords().exporting;
  const saving = useAction();
  const save = (format: ExportFormat): Promise<void> =>
    download('exports', fileName, {}, { ...choice, format });
  return (
    <>
      <div class="tools">
        {formats.map((format) => (
          <Button key={format} busy={saving.busy} onClick={() => saving.run(() => save(format))}>
            {words.download[format]}
          </Button>
        ))}
      </div>
      {saving.busy && (
        <p class="quiet" role="status">
          {words.preparing}
        </p>
      )}
      <FaultNotice fault={saving.problem?.fault} />
    </>
  );
}

/** Downloads that can be narrowed first. `count` is that of the choice as it is given, if that is known. */
export function Chooser({ choice: given, count: known, ...files }: Props & { count?: number }): VNode {
  const t = useWords();
  const words = t.exporting;
  const [where, setWhere] = useState<Choice['where']>([]);
  const choice = where && { ...given, ...(where.length > 0 && { where }) };
  const key = JSON.stringify(choice) ?? '';
  const [settled, setSettled] = useState(key);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(key), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [key]);
  const { data, problem } = useLoad(settled, async () => {
    if (!choice || (known !== undefined && !choice.where)) return { friends: known ?? 0 };
    return post<{ friends: number }>('exports/count', choice);
  });
  const isMisfit = problem?.fault.code === 'invalid_input.where_value';

  function standing(): string {
    if (!choice) return words.unfinished;
    if (key === settled && isMisfit) return words.misfit;
    return key === settled && data ? words.chosen(data.friends) : t.loading;
  }

  return (
    <>
      <Conditions onChange={setWhere} />
      <p role="status">
        <strong>{standing()}</strong>
      </p>
      {!isMisfit && <FaultNotice fault={problem?.fault} />}
      {choice && key === settled && Boolean(data?.friends) && (
        <Downloads key={key} choice={choice} {...files} />
      )}
    </>
  );
}
