/** Why an undo is refused. */
export const undo = {};
