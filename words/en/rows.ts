/** Why a row is skipped, beyond its cells' own faults. */
export const rows = { transition: ({ text }: { text: string }) => text };
