import type { Language } from '../index.js';
import * as en from './en.js';
import * as th from './th.js';

export const LABELS: Record<Language, typeof en> = { th, en };
