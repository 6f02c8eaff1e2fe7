import type { VNode } from 'preact';
import type { Left, Removed } from '../../features/people/schemas.js';
import { get } from '../api.js';
import { dotted } from '../byline.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Pages } from '../parts/pages.js';
import { useShop } from '../shop.js';
import { targetLabel } from '../targets.js';
import type { Forgetting, Paged } from '../types.js';
import { useWords } from '../words/index.js';

export function Forgettings(): VNode {
  const t = useWords();
  const words = t.forget;
  return (
    <Pages
      load={(before) => get<Paged<Forgetting>>('forgettings', { before, limit: 10 })}
      isLive={({ items }) => items.some(({ state }) => state === 'running')}
    >
      {({ items }, turning) =>
        items.length === 0 ? null : (
          <section class="card">
            <div>
              <h2>{words.earlier}</h2>
              <p class="quiet">{words.earlierText}</p>
            </div>
            {items.map((each) => (
              <details key={each.id} class="forgetting">
                <summary>
                  {dotted(t.when(each.at), words.titles[each.state], each.by && t.by.someone(each.by))}
                </summary>
                <Outcome forgetting={each} />
              </details>
            ))}
            {turning}
          </section>
        )
      }
    </Pages>
  );
}

/** What a forgetting removed, and what it could not. */
export function Outcome({ forgetting: { state, fault, removed, left } }: { forgetting: Forgetting }): VNode {
  const words = useWords().forget;
  if (state === 'running') return <p>{words.running}</p>;
  if (state === 'interrupted')
    return (
      <>
        <Notice tone="warn">{words.interrupted}</Notice>
        <FaultNotice fault={fault ?? undefined} />
      </>
    );
  const kinds = (Object.keys(words.removed) as (keyof Removed)[]).filter((kind) => removed[kind]);
  return (
    <>
      <Notice tone="good">
        {kinds.length === 0 ? (
          words.nothing
        ) : (
          <>
            <strong>{words.removedTitle}</strong>
            <ul class="points">
              {kinds.map((kind) => (
                <li key={kind}>{words.removed[kind](removed[kind] ?? 0)}</li>
              ))}
            </ul>
          </>
        )}
      </Notice>
      {left && <Leftovers left={left} />}
    </>
  );
}

function Leftovers({ left }: { left: Left }): VNode {
  const { files, friendImports, sharedKeys, sharedRows, untraced, unsearched, expires } = left;
  const t = useWords();
  const words = t.forget;
  const { targets } = useShop();
  return (
    <>
      {files.length + friendImports.length > 0 && (
        <Notice tone="warn">
          <strong>{words.leftTitle}</strong>
          <p>{words.leftText}</p>
          <ul class="points">
            {files.map(({ kind, path, job, searched }, at) => (
              <li key={at}>
                {dotted(words.places[kind], job !== undefined && `#${job}`, !searched && words.unsearched)}
                <code class="path">{path}</code>
              </li>
            ))}
            {friendImports.map((id) => (
              <li key={`list ${id}`}>
                <a href={`#/friends/${id}`}>{words.friendImport(id)}</a>
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {sharedKeys.length > 0 && (
        <p>{words.shared(sharedKeys.map((field) => targetLabel(t, targets, field)))}</p>
      )}
      {sharedRows > 0 && <p>{words.sharedRows(sharedRows)}</p>}
      {untraced && <p>{words.untraced}</p>}
      {expires && <p>{words.expires(t.day(expires))}</p>}
      {unsearched.length > 0 && (
        <Notice tone="warn">
          <strong>{words.unsearchedTitle}</strong>
          <ul class="points">
            {unsearched.map(({ kind, job, count, expires }, at) => (
              <li key={at}>
                {words.couldNotSearch[kind](count)}{' '}
                {job !== undefined && <a href={`#/jobs/${job}`}>#{job}</a>} {words.expires(t.day(expires))}
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
