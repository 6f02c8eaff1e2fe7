// What is typed here lives in memory and in requests' bodies alone: never in the address or in storage.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ForgettingPreview, Found, Friend, Who } from '../../features/people/schemas.js';
import { post } from '../api.js';
import { dotted } from '../byline.js';
import { KeyCoverage } from '../export/coverage.js';
import { useAction } from '../hooks.js';
import { AnswerHeading } from '../parts/answer-heading.js';
import { Ask } from '../parts/ask.js';
import { Button } from '../parts/button.js';
import { FaultNotice, Notice } from '../parts/notice.js';
import { Screen } from '../parts/screen.js';
import { Forget } from '../people/forget.js';
import { Forgettings } from '../people/forgettings.js';
import { FriendHistory } from '../people/history.js';
import { useShop } from '../shop.js';
import { targetLabel } from '../targets.js';
import { useWords, type Words } from '../words/index.js';

interface Search extends Found {
  text: string;
}

export function PeopleScreen(): VNode {
  const words = useWords().people;
  const searching = useAction();
  const [search, setSearch] = useState<Search>();
  const [forgettings, setForgettings] = useState(0);

  async function find(text: string): Promise<void> {
    // So that the last person is never shown under the next one's phone.
    setSearch(undefined);
    setSearch({ ...(await post<Found>('friends/find', { text })), text });
  }
  return (
    <Screen title={words.title} lead={words.lead}>
      <div class="card">
        <Ask
          label={words.search}
          button={words.find}
          busy={searching.busy}
          onAnswer={(text) => searching.run(() => find(text))}
        />
      </div>
      <FaultNotice fault={searching.problem?.fault} />
      {search && (
        <Person
          search={search}
          forgettings={forgettings}
          onForgetting={() => setForgettings((count) => count + 1)}
        />
      )}
      <KeyCoverage />
      <Forgettings key={forgettings} />
    </Screen>
  );
}

function nameOf(t: Words, { id, displayName, firstname, lastname }: Friend): string {
  return [firstname, lastname].filter(Boolean).join(' ') || displayName || t.people.number(id);
}

function detailsOf(t: Words, friend: Friend): string {
  const { id, displayName, mobileNo, email } = friend;
  const details = [displayName, mobileNo, email, t.people.number(id)];
  return dotted(...details.filter((detail) => detail !== nameOf(t, friend)));
}

interface Props {
  search: Search;
  /** Rises with each forgetting, so that the history, which that may have emptied, is loaded again. */
  forgettings: number;
  onForgetting(): void;
}

function Person({ search, forgettings, onForgetting }: Props): VNode {
  const { items, mayBe, text } = search;
  const t = useWords();
  const words = t.people;
  const { targets } = useShop();
  const taking = useAction();
  // A name, or a number of an unknown kind, stands for nobody until she has chosen.
  const [friend, setFriend] = useState(search.who && items.length === 1 ? items[0] : undefined);
  const [asked, setAsked] = useState<Who | null>(items.length === 0 ? search.who : null);
  const who = friend ? { friend: friend.id } : asked;
  async function takeAs(field: string): Promise<void> {
    const named = { keys: [{ field, value: text }] };
    // If a friend has that key, it is they who would be forgotten, so they are shown.
    const { friend: holder } = await post<ForgettingPreview>('forgettings/preview', named);
    if (holder) setFriend(holder);
    else setAsked(named);
  }

  if (!who && items.length + mayBe.length === 0) return <Notice tone="bad">{words.unclear}</Notice>;
  if (!who) {
    return (
      <section key="several" class="card">
        <AnswerHeading>{items.length > 0 ? words.several(items.length) : words.stranger}</AnswerHeading>
        {items.map((each) => (
          <div key={each.id}>
            <Button look="link" onClick={() => setFriend(each)}>
              {nameOf(t, each)}
            </Button>
            <p class="quiet">{detailsOf(t, each)}</p>
          </div>
        ))}
        {mayBe.map((field) => (
          <div key={field} class="split">
            <p>{words.isKey(text, targetLabel(t, targets, field))}</p>
            <Button busy={taking.busy} onClick={() => taking.run(() => takeAs(field))}>
              {words.takeAs(targetLabel(t, targets, field))}
            </Button>
          </div>
        ))}
        <FaultNotice fault={taking.problem?.fault} />
      </section>
    );
  }
  return (
    <>
      <section class="card">
        <div>
          <AnswerHeading>{friend ? nameOf(t, friend) : words.stranger}</AnswerHeading>
          <p class="quiet">{friend ? detailsOf(t, friend) : words.strangerText}</p>
        </div>
        {who.friend && <FriendHistory key={forgettings} id={who.friend} />}
      </section>
      <Forget who={who} name={friend ? nameOf(t, friend) : text} onChange={onForgetting} />
    </>
  );
}
