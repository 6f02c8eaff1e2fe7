/** Why a file cannot be read as a table. */
export const files = {};
