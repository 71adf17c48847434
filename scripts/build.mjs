// Compiles the entry points and the command into dist/, and bundles the demo that `gloam inspect` serves.
import { spawnSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { bundleGame, bundleModules } from './bundle-modules.mjs';
import { stripDescriptions } from './strip-descriptions.mjs';
import { vendor } from './vendor.mjs';

function run(command) {
  const { status } = spawnSync(`npx --no-install ${command}`, { stdio: ['ignore', 2, 2], shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

rmSync('dist', { recursive: true, force: true });
run('tsc -p tsconfig.build.json');
await bundleModules('dist');
await vendor('dist');
await import('./content-schema.mjs');
stripDescriptions('dist/engine');
chmodSync('dist/tools/cli/gloam.js', 0o755);
run('vite build --logLevel error');
await bundleGame('dist');
