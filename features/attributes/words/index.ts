import { addSentences } from '../../../words/index.js';
import { attributes as en } from './en.js';
import { attributes as th } from './th.js';

type Sentences = typeof en;
declare module '../../../words/index.js' {
  interface Catalogue extends Sentences {}
}
addSentences({ en, th });
