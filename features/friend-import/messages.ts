import { z } from 'zod';
import { parseInput } from '../../vocabulary/input.js';
import { lenient, requestedBy, resume, rowId } from '../../vocabulary/messages.js';
import { fileOptionsSchema } from '../../vocabulary/spec.js';
import type { FriendImportInput } from './kind.js';

const friendImportMessage = z.object({
  lineUserImportId: rowId,
  options: lenient(fileOptionsSchema),
  requestedBy,
});

export function parseFriendImportMessage(message: unknown): FriendImportInput {
  return parseInput(friendImportMessage, message, 'message');
}

const friendImportInput = friendImportMessage.extend({ resume });

export function parseFriendImportInput(input: unknown): FriendImportInput {
  return parseInput(friendImportInput, input, 'message');
}
