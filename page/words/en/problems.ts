export const problems = {
  forAdministrator: 'Details for your administrator',
  seeJob: 'See that import',
  notYourFile: 'Something went wrong, and not because of your file. Please tell your administrator.',
  unworded: 'It stopped with an error. Upload the file again to see why.',
  unavailable: 'The server cannot be reached just now. Imports under way are safe. Try again in a moment.',
  noSuchImport: (shop: string) =>
    `${shop} has no such import. If it is another shop’s, open the import page from that shop in your CMS.`,
  noSuchSavedImport: (shop: string) => `${shop} has no saved import of this name. It may have been removed.`,
  laterFile: 'Nothing was imported, as a newer file has just gone in. Look again before you decide.',
  changesGone: 'The changes are kept for 30 days, and only for imports that ran here.',
  movedOn: 'This had already started or ended, perhaps in another tab, so nothing more was done.',
  noSuchPage: 'This address is incomplete or mistyped.',
  otherCheck:
    'Nothing was imported. This draft has changed since the check that you saw, perhaps in another tab. Look at it as it now stands, and then import.',
  unreadable: 'The text in this file cannot be read. Save it from Excel as “CSV UTF-8” or XLSX.',
  misfit: (line: number) =>
    `Line ${line} has a character that cannot be read. Type that line again, or save the file from Excel as “CSV UTF-8” or XLSX.`,
};
