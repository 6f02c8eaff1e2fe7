import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { get } from './api.js';
import { useLoad } from './hooks.js';
import { Header } from './parts/header.js';
import { Waiting } from './parts/screen.js';
import { MENU, resolve } from './routes.js';
import { SignedOutScreen } from './screens/signed-out.js';
import { currentLapse, currentToken, type Lapse, SESSION_CHANGED, takeTokenFromLink } from './session.js';
import { ShopContext } from './shop.js';
import type { Account, Targets } from './types.js';
import { preferredLanguage, useWords, WORDS, WordsContext } from './words/index.js';

function whereWeAre(): { token: string; lapse: Lapse; address: string } {
  takeTokenFromLink();
  return { token: currentToken(), lapse: currentLapse(), address: location.hash.slice(2) };
}

export function App(): VNode {
  const [{ token, lapse, address }, setPlace] = useState(whereWeAre);
  const [language, setLanguage] = useState(preferredLanguage);
  useLayoutEffect(() => {
    for (const name of ['hashchange', SESSION_CHANGED]) addEventListener(name, () => setPlace(whereWeAre()));
  }, []);
  useLayoutEffect(() => {
    document.documentElement.lang = language;
  }, [language]);

  return (
    <WordsContext.Provider value={WORDS[language]}>
      {token ? (
        <SignedIn key={token} address={address} onLanguage={setLanguage} />
      ) : (
        <>
          <Header onLanguage={setLanguage} />
          <main key={`${lapse} ${address}`}>
            <SignedOutScreen lapse={lapse} />
          </main>
        </>
      )}
    </WordsContext.Provider>
  );
}

type Props = { address: string } & Pick<Parameters<typeof Header>[0], 'onLanguage'>;

function SignedIn({ address, onLanguage }: Props): VNode {
  const t = useWords();
  // On each screen anew: that shows an expired link before a long upload, and a field just made in the CMS.
  const { latest, problem } = useLoad(address, () =>
    Promise.all([get<Account>('account'), get<Targets>('targets')]),
  );
  const [account, targets] = latest ?? [];
  const shop = account && targets && { name: account.name || t.unnamedShop(account.id), account, targets };
  const { section, screen } = resolve(address);
  return (
    <ShopContext.Provider value={shop}>
      <Header menu={MENU} current={section} shop={shop?.name} onLanguage={onLanguage} />
      <main key={address}>{shop ? screen : <Waiting problem={problem} />}</main>
    </ShopContext.Provider>
  );
}
