// Builds the test page as a user's bundler would: from the compiled package, not from the source.
import { copyFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { bundleModules } from '../../../scripts/bundle-modules.mjs';
import { launchBrowser, serveFolder } from '../../support/browser.js';
import { mustRun, oncePerRun, root } from '../../support/packed.js';

const TSC = [
  join(root, 'node_modules/typescript/bin/tsc'),
  '-p',
  'tsconfig.build.json',
  '--noCheck',
  '--declaration',
  'false',
];
const compiled = () => oncePerRun('compiled', (into) => mustRun(process.execPath, [...TSC, '--outDir', into], root));

export async function startChartPage(page = 'statechart-page', mode = 'development', isBundled = false) {
  const folder = mkdtempSync(join(root, 'node_modules/.statechart-'));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  try {
    cpSync(await compiled(), join(folder, 'dist'), { recursive: true });
    copyFileSync(join(root, 'package.json'), join(folder, 'package.json'));
    if (isBundled) await bundleModules(join(folder, 'dist'));
    await build({
      configFile: false,
      logLevel: 'error',
      root: join(import.meta.dirname, page),
      // StrictMode does its checks only in React's development build.
      define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
      oxc: { jsx: { runtime: 'automatic' } },
      resolve: {
        alias: [
          { find: /^gloam\/(\w+)$/, replacement: `${folder}/dist/entries/$1.js` },
          { find: /^gloam$/, replacement: `${folder}/dist/entries/gloam.js` },
        ],
      },
      build: { outDir: join(folder, 'page'), minify: false },
    });
    const [server, browser] = await Promise.all([serveFolder(join(folder, 'page')), launchBrowser()]);
    return { browser, folder, url: server.url, close: () => browser.close().finally(server.close).finally(remove) };
  } catch (error) {
    remove();
    throw error;
  }
}
