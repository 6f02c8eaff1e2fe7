import { render } from 'preact';
import { App } from './app.js';
import { shareTokenWithOtherTabs, takeTokenFromLink } from './session.js';

takeTokenFromLink();
shareTokenWithOtherTabs();
// A file that misses the drop zone would otherwise replace the page.
for (const name of ['dragover', 'drop']) addEventListener(name, (event) => event.preventDefault());
render(<App />, document.body.appendChild(document.createElement('div')));
