// The names and the one mark that an error log adds to its file.

export const LOG_COLUMNS = ['import_row', 'import_reason', 'import_message', 'import_notes'] as const;

/** Keeps a malformed row malformed until someone takes it out. ASCII, to survive any re-saving. */
export const MALFORMED_MARK = '[>>]';

/** Ends the heading of the notes in a log that was worded for a person. ASCII too, as no note may be lost. */
export const NOTES_MARK = '[::]';
