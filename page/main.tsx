import { render } from 'preact';
import '../features/attributes/words/index.js';
import '../features/export/words/index.js';
import '../features/friend-import/words/index.js';
import '../features/people/words/index.js';
import '../features/proposal/words/index.js';
import '../features/saved-imports/words/index.js';
import '../features/undo/words/index.js';
import { App } from './app.js';
import { shareTokenWithOtherTabs, takeTokenFromLink } from './session.js';

takeTokenFromLink();
shareTokenWithOtherTabs();
// A file that misses the drop zone would otherwise replace the page.
for (const name of ['dragover', 'drop']) addEventListener(name, (event) => event.preventDefault());
render(<App />, document.body.appendChild(document.createElement('div')));
