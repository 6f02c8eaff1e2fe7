import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Header } from './parts/header.js';
import { Screen } from './parts/screen.js';
import { ColumnsScreen } from './screens/columns.js';
import { FileScreen } from './screens/file.js';
import { FriendImportScreen } from './screens/friend-import.js';
import { FriendsScreen } from './screens/friends.js';
import { HistoryScreen } from './screens/history.js';
import { JobScreen } from './screens/job.js';
import { UploadScreen } from './screens/upload.js';
import { currentToken, SIGNED_OUT, takeTokenFromLink } from './session.js';
import { preferredLanguage, useWords, WORDS, WordsContext } from './words/index.js';

function whereWeAre(): { token: string; route: string } {
  takeTokenFromLink();
  return { token: currentToken(), route: location.hash.slice(2) };
}

export function App(): VNode {
  const [{ token, route }, setPlace] = useState(whereWeAre);
  const [language, setLanguage] = useState(preferredLanguage);
  useLayoutEffect(() => {
    for (const name of ['hashchange', SIGNED_OUT]) addEventListener(name, () => setPlace(whereWeAre()));
  }, []);
  useLayoutEffect(() => {
    document.documentElement.lang = language;
  }, [language]);

  return (
    <WordsContext.Provider value={WORDS[language]}>
      <Header route={token ? route : undefined} language={language} onLanguage={setLanguage} />
      <main key={`${token} ${route}`}>{token ? screenOf(route) : <SignedOut />}</main>
    </WordsContext.Provider>
  );
}

function screenOf(route: string): VNode {
  const [, section, id, part] = /^(\w+)(?:\/([\w-]+))?(?:\/(\w+))?$/.exec(route) ?? [];
  if (section === 'uploads' && id)
    return part ? <ColumnsScreen uploadId={id} /> : <FileScreen uploadId={id} />;
  if (section === 'jobs' && id) return <JobScreen id={id} />;
  if (section === 'history') return <HistoryScreen before={id} />;
  if (section === 'friends') return id ? <FriendImportScreen id={id} /> : <FriendsScreen />;
  return <UploadScreen />;
}

function SignedOut(): VNode {
  const { signedOut } = useWords();
  return (
    <Screen title={signedOut.title}>
      <p class="card">{signedOut.text}</p>
    </Screen>
  );
}
