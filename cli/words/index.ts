import { addThaiNames, spoken } from '../language.js';
import { en } from './en.js';
import { names, th } from './th.js';

addThaiNames(names);

/** What the core's commands say, besides faults and refusals. */
export const words = spoken({ en, th });
