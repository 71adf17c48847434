// Compiles the library and its benchmarks into .bench/ and runs them, so that what is timed is what is shipped.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';

rmSync('.bench', { recursive: true, force: true });
const built = spawnSync('npx --no-install tsc -p tsconfig.bench.json', { stdio: ['ignore', 2, 2], shell: true });
if (built.status !== 0) process.exit(built.status ?? 1);

// A package may import itself by name, which gives the benchmarks `gloam` and `gloam/…`.
const exports = { '.': './entries/gloam.js', './*': './entries/*.js' };
writeFileSync('.bench/package.json', JSON.stringify({ name: 'gloam', type: 'module', sideEffects: false, exports }));

const { status } = spawnSync(process.execPath, ['.bench/bench/run.js', ...process.argv.slice(2)], { stdio: 'inherit' });
process.exit(status ?? 1);
