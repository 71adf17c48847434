// Installs the locked dependencies when they are missing or stale, so that a fresh clone needs one command.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});
const installed = read('node_modules/.package-lock.json');
const stale = Object.entries(read('package-lock.json')).some(
  ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
);

if (stale) {
  // The output and the flags of an outer `npm pack --json --dry-run` are not this install's.
  const command = 'npm ci --ignore-scripts --prefer-offline --include=dev --dry-run=false';
  const { status } = spawnSync(command, { stdio: ['ignore', 2, 2], shell: true });
  process.exit(status ?? 1);
}
