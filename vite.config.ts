import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { normalizePath } from 'vite';
import { configDefaults, defineConfig } from 'vitest/config';
import { SlowestFirst } from './test/support/slowest-first.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const asPattern = (path: string): string => normalizePath(path).replaceAll(/[^\w/]/g, '\\$&');

/** What a game's extensions may import under `gloam inspect`. demo/index.html maps the names to these files. */
const SHARED_MODULES = {
  ...Object.fromEntries(
    ['gloam', 'grid', 'machines', 'streams', 'trees'].map((name) => [name, here(`entries/${name}.ts`)]),
  ),
  xstate: here('demo/modules/xstate.ts'),
  rxjs: here('demo/modules/rxjs.ts'),
};

const ALL_TESTS = '{test,examples}/**/*.test.{ts,tsx}';
/** These mock a module or put a DOM in place. */
const ISOLATED_TESTS = ['test/**/*.test.tsx', 'test/engine/systems/agents/variants.test.ts'];
/**
 * Node loads these itself, as it does the built package. Vitest's module runner turns each use of an import into a call
 * of a getter, which makes a simulation several times slower.
 */
const NATIVE_FOLDERS = ['core', 'machines', 'streams', 'engine', 'adapters', 'tools', 'entries', 'bench'];
/**
 * Each new world sets V8 optimising again, which takes a fifth of a worker's time. With this it waits until code has run
 * several times as long. The flag is Node 20's, and an unknown one would stop a worker.
 */
const OPTIMISE_LATER = process.versions.v8.startsWith('11.3.') ? ['--interrupt-budget=1000000'] : [];

export default defineConfig({
  root: here('demo'),
  base: './',
  plugins: [react()],
  // The demo and the tests import the public entry points by name, and get their source.
  resolve: {
    alias: [
      { find: /^gloam\/packs\//, replacement: here('packs/') },
      { find: /^gloam$/, replacement: here('entries/gloam.ts') },
      { find: /^gloam\/(\w+)$/, replacement: `${here('entries')}/$1.ts` },
    ],
  },
  server: { host: '127.0.0.1' },
  build: {
    outDir: here('dist/demo'),
    emptyOutDir: true,
    // The chart layout engine is one large file, and is loaded only when a chart first appears.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      input: { index: here('demo/index.html'), ...SHARED_MODULES },
      preserveEntrySignatures: 'exports-only',
      output: {
        entryFileNames: ({ name }) => (name in SHARED_MODULES ? 'modules/[name].js' : 'assets/[name]-[hash].js'),
      },
    },
  },
  test: {
    root: here('.'),
    maxWorkers: '100%',
    sequence: { sequencer: SlowestFirst },
    // Loading the library again for each file would take a third of the run.
    projects: [
      {
        extends: true,
        test: {
          name: 'shared',
          include: [ALL_TESTS],
          exclude: [...ISOLATED_TESTS, '**/node_modules'],
          isolate: false,
          setupFiles: 'test/support/stack-traces.ts',
          execArgv: [
            '--enable-source-maps',
            ...OPTIMISE_LATER,
            '--import',
            new URL('test/support/register-hooks.mjs', import.meta.url).href,
          ],
          server: { deps: { external: NATIVE_FOLDERS.map((folder) => new RegExp(`^${asPattern(here(folder))}/`)) } },
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED_TESTS } },
    ],
    // Watch mode cannot see what the natively loaded modules import.
    forceRerunTriggers: [...configDefaults.forceRerunTriggers, ...NATIVE_FOLDERS.map((folder) => here(`${folder}/**`))],
    globalSetup: 'test/support/run-folder.ts',
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
