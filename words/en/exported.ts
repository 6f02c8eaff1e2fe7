/** About an exported file that comes back. */
export const exported = {
  not_exported: () =>
    'was not exported with this row’s "friendmap" cell, so its edits cannot be told. The row was added, that cell was changed, or only some columns were sorted. Export again, and make the edit there.',
  foreign_export: () => 'This file was exported from another account. It can be imported only there.',
  'damaged_export.stamp': ({ column }: { column: string }) =>
    `This is an export, but it needs its one column "friendmap …", which tells what was edited. Bring that column back, or export again. To write every cell as it stands, rename the column "${column}" and delete any "friendmap …" column.`,
  'damaged_export.ids': ({ column }: { column: string }) =>
    `This is an export, but it has lost its column "${column}". Bring that column back under that name, or export again.`,
  'invalid_mapping.export_key': ({ column }: { column: string }) =>
    `This is an export, so its only key must be the LINE user id (user_id) in the column "${column}".`,
};
