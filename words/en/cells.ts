/** Why a cell is refused. Each sentence goes on from the cell's column and value: `Tier: "x" …`. */
export const cells = {};
