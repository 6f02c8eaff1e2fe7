/** Why a run waits or stops, for a cause outside its file. */
export const runs = {};
