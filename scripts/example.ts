// `npm run example NAME`: runs examples/NAME/server.ts and serves examples/NAME/index.html, whichever of them exist.
import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';

const path = (url: string): string => fileURLToPath(new URL(`../${url}`, import.meta.url));
const has = (name: string, file: string): boolean => existsSync(path(`examples/${name}/${file}`));
const names = readdirSync(path('examples')).filter((name) => has(name, 'index.html') || has(name, 'server.ts'));

// What follows the name is left for the example's server.
const [name = ''] = process.argv.splice(2, 1);
if (!names.includes(name)) {
  console.error(`${name && `There is no example "${name}". `}Usage: npm run example ${names.join('|')}`);
  process.exit(2);
}

if (has(name, 'server.ts')) await import(new URL(`../examples/${name}/server.ts`, import.meta.url).href);
if (has(name, 'index.html')) {
  const server = await createServer({
    configFile: path('vite.config.ts'),
    root: path(`examples/${name}`),
    cacheDir: path(`node_modules/.vite/example-${name}`),
    // Else Vite scans the demo's inputs, finds the example's libraries late, and reloads the page.
    optimizeDeps: { entries: 'index.html' },
  });
  (await server.listen()).printUrls();
}
