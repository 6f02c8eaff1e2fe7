import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { SaxesParser } from 'saxes';
import { JobError } from '../../vocabulary/faults.js';
import { MAX_ROW_BYTES } from '../limits.js';
import { asDamage, damaged, type Part } from '../zip.js';

const MAX_DEPTH = 64;
/** The parser holds what lies between two tags. Escapes make that up to seven times the text. */
const MAX_TOKEN_LENGTH = 8 * MAX_ROW_BYTES;
/** The parser works through a tag's attributes all at once, and a real tag has a few dozen. */
const MAX_ATTRIBUTES = 1000;
/** A few hundred cells, even if each has a number format of its own to work out. */
const PIECE_BYTES = 16 * 1024;

export type Attributes = Record<string, string | undefined>;

/** Gets tag names without their namespace prefix. */
export interface XmlHandler {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** Feeds a part to `handler`, pausing after each piece. */
export async function* parseXml(part: Part, handler: XmlHandler, signal?: AbortSignal): AsyncGenerator<void> {
  const parser = new SaxesParser({ xmlns: false, position: false } as const);
  let depth = 0;
  let lengthSinceTag = 0;
  let attributeCount = 0;
  parser.on('attribute', () => {
    if (++attributeCount > MAX_ATTRIBUTES) throw damaged();
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_DEPTH) throw damaged();
    lengthSinceTag = 0;
    attributeCount = 0;
    handler.open(localName(name), attributes);
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    handler.close?.(localName(name));
  });
  parser.on('text', (text) => handler.text?.(text));
  parser.on('cdata', (text) => handler.text?.(text));

  const feed = (text: string | null): void => {
    try {
      parser.write(text);
    } catch (error) {
      throw asDamage(error);
    }
  };
  for await (const text of readXml(part, signal)) {
    lengthSinceTag += text.length;
    if (lengthSinceTag > MAX_TOKEN_LENGTH) throw new JobError('file_too_large.cell');
    feed(text);
    yield;
  }
  feed(null);
}

/** A part's text, in small pieces. */
export async function* readXml(part: Part, signal?: AbortSignal): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  const decode = (bytes: Buffer): string => {
    try {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
      return decoder.decode(bytes, { stream: true });
    } catch (error) {
      throw asDamage(error);
    }
  };
  for await (const bytes of part.read()) {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      signal?.throwIfAborted();
      yield decode(bytes.subarray(at, at + PIECE_BYTES));
    }
  }
}

export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}
