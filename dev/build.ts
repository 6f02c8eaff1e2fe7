import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chmod, cp, readdir, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { build } from 'esbuild';

await rm('dist', { recursive: true, force: true });

// `npm run check` checks the types; leaving that out here makes the build several times quicker.
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--project', 'tsconfig.build.json', '--noCheck'], { stdio: 'inherit' });
await chmod('dist/cli/main.js', 0o755);

await cp('db/migrations', 'dist/db/migrations', { recursive: true });
await cp('db/cms/tables', 'dist/db/cms/tables', { recursive: true });

await build({
  entryPoints: ['main.tsx', 'main.css', 'index.html', 'icon.svg'].map((name) => `page/${name}`),
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir: 'dist/page',
  bundle: true,
  minify: true,
  format: 'esm',
  charset: 'utf8',
  target: ['chrome111', 'firefox115', 'safari16'],
  logLevel: 'warning',
});

const ofFeatures = (await readdir('features')).map((name) => `features/${name}/workflow.js`);
const workflows = ['workflows/index.js', ...ofFeatures].filter((path) => existsSync(`dist/${path}`));
await writeFile(
  'dist/all-workflows.js',
  workflows.map((path) => `export * from './${path}';\n`),
);
const { code } = await bundleWorkflowCode({
  workflowsPath: resolve('dist/all-workflows.js'),
  logger: new DefaultLogger('WARN'),
  // By default the source map holds the paths of the machine that built it.
  webpackConfigHook: (config) => ({
    ...config,
    devtool: 'inline-nosources-source-map',
    output: { ...config.output, devtoolModuleFilenameTemplate: '[resource-path]' },
  }),
});
await writeFile('dist/workflow-bundle.js', code);
