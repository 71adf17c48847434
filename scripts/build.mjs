// Compiles the entry points and the command into dist/, and bundles the demo that `gloam inspect` serves.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync } from 'node:fs';

function run(command) {
  const { status } = spawnSync(`npx --no-install ${command}`, { stdio: ['ignore', 2, 2], shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

rmSync('dist', { recursive: true, force: true });
run('tsc -p tsconfig.build.json');
await import('./content-schema.mjs');
if (existsSync('dist/cli/gloam.js')) chmodSync('dist/cli/gloam.js', 0o755);
if (existsSync('demo/index.html')) run('vite build --logLevel error');
