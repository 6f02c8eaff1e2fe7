import { addSentences } from '../../../words/index.js';
import { proposal as en } from './en.js';
import { proposal as th } from './th.js';

type Sentences = typeof en;
declare module '../../../words/index.js' {
  interface Catalogue extends Sentences {}
}
addSentences({ en, th });
