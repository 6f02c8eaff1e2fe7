#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError, Option } from 'commander';
import { partsOf } from '../runtime/features.js';
import { PROCESSES } from './action.js';
import '../features/index.js';
import { LANGUAGES } from '../words/index.js';
import { addControlCommands } from './commands/control.js';
import { addImportCommands } from './commands/import.js';
import { addProcessCommands } from './commands/processes.js';
import { addReportCommands } from './commands/reports.js';
import { addSetupCommands } from './commands/setup.js';
import { addTokenCommand } from './commands/token.js';
import { EXIT, reportFailure } from './output.js';

// The AWS SDK's notice about future Node versions is not JSON, and our release of it is pinned.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

// A reader such as `head` has seen enough.
process.stdout.on('error', () => process.exit());

const { version, description } = JSON.parse(
  readFileSync(new URL('../../package.json', import.meta.url), 'utf8'),
);

const program = new Command('friendmap')
  .description(description)
  .version(version)
  .option('--json', 'print one JSON value on standard output')
  .addOption(
    new Option(
      '--language <th|en>',
      "of results, errors and a job's messages; by default MESSAGE_LANGUAGE",
    ).choices(LANGUAGES),
  )
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

addImportCommands(program);
addReportCommands(program);
addControlCommands(program);
for (const addCommands of partsOf('commands')) addCommands(program);
addProcessCommands(program);
addTokenCommand(program);
addSetupCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  const json = program.opts().json === true;
  // The settings themselves may be what is wrong.
  const preferred = program.opts().language ?? process.env.MESSAGE_LANGUAGE;
  const language = LANGUAGES.find((known) => known === preferred) ?? 'en';
  const asLog = PROCESSES.includes(program.args[0] ?? '');
  if (!(error instanceof CommanderError)) process.exitCode = reportFailure(error, { json, asLog, language });
  else process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.wrongCall;
}
// A request that was given up on, to a server that never answers, must not keep the process alive.
process.stdout.write('', () => process.exit());
