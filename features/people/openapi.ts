import { forgettingSchema, historySchema } from './schemas.js';

export const schemas = { Forgetting: forgettingSchema, FriendHistory: historySchema };
