import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Found, Who } from '../../features/people/schemas.js';
import { get, type Problem, post } from '../api.js';
import { useAction, useLoad } from '../hooks.js';
import { AnswerHeading } from '../parts/answer-heading.js';
import { Ask } from '../parts/ask.js';
import { Button } from '../parts/button.js';
import { Confirm } from '../parts/confirm.js';
import { FaultNotice, Notice } from '../parts/notice.js';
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
        <div class="split">
          <div>
            <h2>{words.offer}</h2>
            <p class="quiet">{words.offerText}</p>
          </div>
          <Button busy={action.busy} onClick={() => setAsked(who)}>
            {words.button}
          </Button>
        </div>
      )}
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
      <Refusal problem={action.problem ?? problem} />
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
