/** Why a file cannot be fetched or stored. */
export const storage = {};
