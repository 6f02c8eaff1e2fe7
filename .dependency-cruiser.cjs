// Each folder may import itself and the layers below its own.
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

const SHIPPED = within(LAYERS.flat());

const layerRules = LAYERS.flatMap((layer, depth) =>
  layer.map((folder) =>
    forbid(
      `${folder}-imports-downward`,
      { path: within([folder]) },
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
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-unresolved', { path: SHIPPED }, { couldNotResolve: true }),
    forbid(
      'rules-are-pure',
      { path: within(['rules', 'vocabulary', 'words']), pathNot: '^vocabulary/signals' },
      { pathNot: [SHIPPED, packages('@exodus/bytes|@types/big.js|big.js|libphonenumber-js|numfmt|zod')] },
    ),
    forbid(
      'signals-import-only-types',
      { path: '^vocabulary/signals' },
      { dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'workflows-only-orchestrate',
      { path: '^workflows/' },
      { pathNot: [within(['workflows', 'activities', 'vocabulary']), packages('@temporalio/workflow')] },
    ),
    forbid(
      'workflows-import-activities-as-types',
      { path: '^workflows/' },
      { path: '^activities/', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'client-pulls-in-no-worker',
      { path: '^client/' },
      { pathNot: [within(['client', 'vocabulary']), packages('@temporalio/(client|common|envconfig)')] },
    ),
    // It may ask the cells' pure rules what a faulty value looks like.
    forbid(
      'page-runs-no-server-code',
      { path: '^page/' },
      {
        path: SHIPPED,
        pathNot: [within(['page', 'vocabulary', 'words']), '^rules/(text|cells/(days|signs))\\.ts$'],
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
