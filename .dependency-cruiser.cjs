// The core. Each folder may import itself and the layers below its own.
const LAYERS = [
  ['cli', 'page'],
  ['api', 'workers'],
  ['activities', 'workflows'],
  ['operations'],
  ['runtime'],
  ['client', 'db', 'storage'],
  ['files'],
  ['rules'],
  ['vocabulary'],
  ['words'],
];

const within = (folders) => `^(${folders.join('|')})/`;
const packages = (names) => `(^|/)node_modules/(${names})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const CORE = within(LAYERS.flat());
const SHIPPED = within([...LAYERS.flat(), 'features']);
/** The programs that put the core and the features together. */
const ENTRY_POINTS = '^(cli/main\\.ts|client/friendmap-client\\.ts|page/)';
/** It lists what a feature can add to any layer, so it needs their types. */
const FEATURE_TYPE = '^runtime/features\\.ts';
const PURE = [within(['rules', 'vocabulary', 'words']), '^features/[^/]+/(rules/|words/|kind\\.ts)'];
const WORKFLOWS = ['^workflows/', '^features/[^/]+/workflow\\.ts'];

const layerRules = LAYERS.flatMap((layer, depth) =>
  layer.map((folder) =>
    forbid(
      `${folder}-imports-downward`,
      { path: within([folder]), pathNot: FEATURE_TYPE },
      {
        path: within(LAYERS.slice(0, depth + 1).flat()),
        pathNot: within(folder === 'workflows' ? layer : [folder]),
      },
    ),
  ),
);

module.exports = {
  forbidden: [
    ...layerRules,
    forbid('core-names-no-feature', { path: CORE, pathNot: ENTRY_POINTS }, { path: '^features/' }),
    forbid(
      'features-stand-alone',
      { path: '^features/([^/]+)/' },
      { path: '^features/', pathNot: '^features/$1/' },
    ),
    forbid('features-use-no-page', { path: '^features/' }, { path: '^page/' }),
    forbid(
      'feature-type-imports-upward-only-types',
      { path: FEATURE_TYPE },
      { path: within(LAYERS.slice(0, 4).flat()), dependencyTypesNot: ['type-only'] },
    ),
    forbid('no-cycles', {}, { circular: true, viaOnly: { pathNot: FEATURE_TYPE } }),
    forbid('no-unresolved', { path: SHIPPED }, { couldNotResolve: true }),
    forbid(
      'rules-are-pure',
      { path: PURE, pathNot: '^vocabulary/signals' },
      {
        pathNot: [
          ...PURE,
          '^features/[^/]+/schemas\\.ts',
          packages(
            '@exodus/bytes|@types/big.js|big.js|(@types/)?damerau-levenshtein|entities|libphonenumber-js|numfmt|zod',
          ),
        ],
      },
    ),
    forbid(
      'signals-import-only-types',
      { path: '^vocabulary/signals' },
      { dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'workflows-only-orchestrate',
      { path: WORKFLOWS },
      {
        pathNot: [
          within(['workflows', 'vocabulary']),
          '^features/[^/]+/kind\\.ts',
          packages('@temporalio/workflow'),
        ],
        dependencyTypesNot: ['type-only'],
      },
    ),
    forbid(
      'client-pulls-in-no-worker',
      { path: '^client/' },
      {
        pathNot: [
          within(['client', 'vocabulary']),
          '^features/[^/]+/kind\\.ts',
          packages('@temporalio/(client|common|envconfig)'),
        ],
      },
    ),
    // It may ask the cells' pure rules what a faulty value looks like, and which columns are statuses.
    forbid(
      'page-runs-no-server-code',
      { path: '^page/' },
      {
        path: SHIPPED,
        pathNot: [
          within(['page', 'vocabulary', 'words']),
          '^features/[^/]+/words/',
          '^rules/(text|cells/(days|signs)|orders/columns)\\.ts$',
        ],
        dependencyTypesNot: ['type-only'],
      },
    ),
    forbid('shipped-code-imports-no-dev-code', { path: SHIPPED }, { path: within(['dev', 'test']) }),
    // The page is bundled at build time, so what it imports need not be installed.
    forbid(
      'shipped-code-imports-no-dev-dependency',
      { path: SHIPPED, pathNot: '^page/' },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'] },
    ),
  ],
  options: {
    exclude: { path: '^(dist|\\.local)/' },
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
