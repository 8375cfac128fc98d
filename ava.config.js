export default {
  files: ['test/**/*.test.ts', 'packages/*/test/**/*.test.ts', 'examples/**/*.test.ts'],
  extensions: { ts: 'module' },
  workerThreads: false,
  nodeArguments: ['--import=tsx', '--conditions=backstep-source'],
  environmentVariables: { TSX_TSCONFIG_PATH: `${import.meta.dirname}/tsconfig.test.json` },
  timeout: '60s',
};
