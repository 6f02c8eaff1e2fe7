/** Why a job's keys or mappings are refused. */
export const mappings = {};
