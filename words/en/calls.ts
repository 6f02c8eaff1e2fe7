/** Why a call to the API or the command line is refused. */
export const calls = {};
