import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run, which } from './installers.js';
import { findOrInstall } from './programs.js';

const MAC_FOLDER = '/Applications/LibreOffice.app/Contents/MacOS';
/** Commas, double quotes and UTF-8. */
const CSV = 'Text - txt - csv (StarCalc):44,34,76';

function findLibreOffice(): Promise<string> {
  return findOrInstall({
    name: 'soffice',
    locate: () => {
      const found = which('soffice');
      // Debian's can be there without Calc.
      const lacksCalc =
        found &&
        existsSync('/etc/debian_version') &&
        !existsSync(join(dirname(realpathSync(found)), 'scalc'));
      return (lacksCalc ? undefined : found) ?? which('soffice', [MAC_FOLDER]);
    },
    apt: ['libreoffice-calc'],
    brew: '--cask libreoffice',
  });
}

/** Opens files of one format in LibreOffice, and saves each under its own name in `folder`. */
export async function resave(paths: string[], format: 'xlsx' | 'csv', folder: string): Promise<void> {
  await run(await findLibreOffice(), [
    `-env:UserInstallation=${pathToFileURL(join(dirname(folder), 'libreoffice'))}`,
    '--headless',
    ...(paths[0]?.endsWith('.csv') ? [`--infilter=${CSV}`] : []),
    '--convert-to',
    format === 'csv' ? `csv:${CSV}` : format,
    '--outdir',
    folder,
    ...paths,
  ]);
}
