import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ForgettingPreview, Found, Who } from '../../features/people/schemas.js';
import { get, type Problem, post } from '../api.js';
import { dotted } from '../byline.js';
import { useAction, useLoad } from '../hooks.js';
import { AnswerHeading } from '../parts/answer-heading.js';
import { Ask } from '../parts/ask.js';
import { Button } from '../parts/button.js';
import { Confirm } from '../parts/confirm.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { useShop } from '../shop.js';
import { targetLabel } from '../targets.js';
import type { Forgetting } from '../types.js';
import { useWords } from '../words/index.js';
import { Outcome } from './forgettings.js';

interface Props {
  who: Who;
  name: string;
  /** A forgetting has begun or ended. */
  onChange(): void;
}

export function Forget({ who, name, onChange }: Props): VNode {
  const words = useWords().forget;
  const action = useAction();
  const [asked, setAsked] = useState<Who>();
  const [forgetting, setForgetting] = useState<Forgetting>();
  const [isMisfit, setMisfit] = useState(false);
  const [isAllowed, setAllowed] = useState(false);
  const {
    data: preview,
    problem: unseen,
    refresh,
  } = useLoad(JSON.stringify(who), () => post<ForgettingPreview>('forgettings/preview', who));
  const running = forgetting?.state === 'running' ? forgetting.id : undefined;
  const { problem } = useLoad(
    String(running),
    async () => {
      const now = running ? await get<Forgetting>(`forgettings/${running}`) : undefined;
      if (now && now.state !== 'running') show(now);
      return now;
    },
    (now) => now?.state === 'running',
  );

  function show(now: Forgetting): void {
    setForgetting(now);
    setAllowed(false);
    refresh();
    onChange();
  }
  /** Asks to forget again with a second key, to remove what the first left. It must not be another friend's. */
  async function addKey(text: string): Promise<void> {
    const { items, who: more } = await post<Found>('friends/find', { text });
    const isTheirs = items.length === 0 || items.some(({ id }) => id === who.friend);
    const fits = isTheirs && Boolean(who.friend ? more?.keys : more?.friend);
    setMisfit(!fits);
    if (fits) setAsked({ ...who, ...more });
  }

  async function allow(): Promise<void> {
    await post('friends/allow', who);
    setForgetting(undefined);
    setAllowed(true);
    refresh();
  }

  const left = forgetting?.left;
  return (
    <section class="card">
      {forgetting ? (
        <>
          <AnswerHeading key={`${forgetting.id} ${forgetting.state}`}>
            {words.titles[forgetting.state]}
          </AnswerHeading>
          <Outcome forgetting={forgetting} />
        </>
      ) : (
        <>
          <div>
            <h2>{words.offer}</h2>
            <p class="quiet">{words.offerText}</p>
          </div>
          {preview && (
            <>
              <WhatGoes preview={preview} />
              <div class="actions">
                <Button busy={action.busy} onClick={() => setAsked(who)}>
                  {words.button}
                </Button>
              </div>
            </>
          )}
        </>
      )}
      {preview?.isForgotten && !running && (
        <div class="split">
          <p>{words.lasts}</p>
          <Button busy={action.busy} onClick={() => action.run(allow)}>
            {words.allow}
          </Button>
        </div>
      )}
      {isAllowed && <Notice tone="good">{words.allowed}</Notice>}
      {(left?.untraced || Boolean(left?.sharedRows)) && (
        <Ask
          label={who.friend ? words.also.key : words.also.friend}
          button={words.alsoButton}
          busy={action.busy}
          onAnswer={(text) => action.run(() => addKey(text))}
        />
      )}
      {(action.busy || running) && <progress aria-label={words.titles.running} />}
      {isMisfit && <Notice tone="bad">{words.notTheirs}</Notice>}
      <Refusal problem={action.problem ?? problem ?? unseen} />
      {asked && (
        <Confirm
          title={words.title(name)}
          text={words.text}
          yes={words.yes}
          no={words.no}
          onClose={() => setAsked(undefined)}
          onYes={() => action.run(() => post<Forgetting>('forgettings', asked).then(show))}
        />
      )}
    </section>
  );
}

function WhatGoes({ preview: { keys, changes } }: { preview: ForgettingPreview }): VNode {
  const t = useWords();
  const words = t.forget;
  const { targets } = useShop();
  return (
    <div>
      <strong>{words.goesTitle}</strong>
      <ul class="points">
        {changes > 0 && <li>{words.removed.changes(changes)}</li>}
        {keys.length > 0 && (
          <li>
            {words.goesByKey}
            <ul class="points">
              {keys.map(({ field, value, shared }) => (
                <li key={field + value}>
                  {dotted(`${targetLabel(t, targets, field)}: ${value}`, shared && words.isShared)}
                </li>
              ))}
            </ul>
          </li>
        )}
        {changes + keys.length === 0 && <li>{words.nothing}</li>}
      </ul>
    </div>
  );
}

/** Links to what is in the way. */
function Refusal({ problem }: { problem?: Problem }): VNode {
  const t = useWords();
  const { code = '', params } = problem?.fault ?? {};
  const text = t.forget.busy[code];
  if (!text) return <FaultNotice fault={problem?.fault} />;
  const list = code === 'account_busy.friend_import' ? 'friends' : 'jobs';
  return (
    <Notice tone="bad">
      {text} <a href={`#/${list}/${(params as { job: number }).job}`}>{t.problems.seeJob}</a>
    </Notice>
  );
}
