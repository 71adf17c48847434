// Builds, unless the build is newer than every source: npm runs `prepare` twice when it installs from git.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const NOT_SOURCES = /^(\..*|node_modules|dist|.*\.tgz)$/;
const changedMs = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;

const sources = readdirSync('.', { withFileTypes: true })
  .filter(({ name }) => !NOT_SOURCES.test(name))
  .flatMap((entry) => {
    const inside = entry.isDirectory() ? readdirSync(entry.name, { recursive: true }) : [];
    return [entry.name, ...inside.map((name) => join(entry.name, name))];
  });
// The demo is built last, so a build that failed or was cut short has no page.
const builtMs = changedMs('dist/demo/index.html');
if (sources.some((path) => changedMs(path) >= builtMs)) await import('./build.mjs');
