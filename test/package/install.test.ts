import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import * as packed from '../support/packed.js';
import { detachedShallowClone } from './git-source.js';

const { mustRun, oncePerRun, readJson, root } = packed;
const ENTRIES = readdirSync(join(root, 'entries')).map((file) => `gloam/${file.slice(0, -3)}`.replace('/gloam', ''));
const WITH_REACT = ['gloam/react', 'gloam/inspector'];
const PLAIN = ENTRIES.filter((entry) => !WITH_REACT.includes(entry));

async function installedFromGit() {
  const folder = await oncePerRun('git', async (into) => {
    mkdirSync(join(into, 'game'));
    await packed.installInNewProject(join(into, 'game'), await detachedShallowClone(into));
  });
  return join(folder, 'game');
}

/** The names that each entry point exports in Node. */
async function exportsIn(project, entries) {
  const code = `const names = {};
    for (const entry of ${JSON.stringify(entries)}) names[entry] = Object.keys(await import(entry));
    console.log(JSON.stringify(names));`;
  return JSON.parse(await mustRun(process.execPath, ['--input-type=module', '--eval', code], project));
}

/** All that TypeScript reads of the installed package. Its dependencies come from the one lock file. */
function digestOfTypes(project) {
  const folder = join(project, 'node_modules/gloam');
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.d\.ts$|package\.json$/.test(name));
  const files = names.sort().map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
  return createHash('sha256').update(JSON.stringify(files)).digest('hex');
}

/** What TypeScript said of each set of inputs. Two installs that hold the very same types are compiled once. */
const verdicts = new Map();

/** Compiles only if the types declare just the values that are there, and are not `any`. */
async function typeCheck(project, names, moduleResolution) {
  const declared = Object.entries(names).map(
    ([entry, values], i) => `import * as entry${i} from '${entry}';
      export const values${i}: Record<keyof typeof entry${i}, 1> = { ${values.map((name) => `${name}: 1`)} };
      type Untyped${i} = { [K in keyof typeof entry${i}]: 0 extends 1 & (typeof entry${i})[K] ? K : never };
      export const untyped${i} = (name: Untyped${i}[keyof Untyped${i}]): never => name;`,
  );
  const use = `import { createWorld } from 'gloam';
    const world = createWorld({ seed: 1, content: { archetypes: { guard: { sight: { range: 15 } } } } });
    world.on('agent.modeChanged', ({ agent }): string => agent);
    // @ts-expect-error
    world.on('agent.modeChanged', ({ player }) => player);
    // @ts-expect-error
    createWorld({ seed: 1, content: { archetypes: { guard: { sight: { range: 'far' } } } } });`;
  const module = moduleResolution === 'bundler' ? 'preserve' : 'nodenext';
  const compilerOptions = {
    module,
    moduleResolution,
    target: 'es2022',
    strict: true,
    skipLibCheck: false,
    noEmit: true,
    types: [],
  };
  writeFileSync(join(project, 'use.ts'), [...declared, use].join('\n'));
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['use.ts'] }));
  const inputs = JSON.stringify([digestOfTypes(project), names, moduleResolution]);
  if (!verdicts.has(inputs))
    verdicts.set(inputs, packed.run(process.execPath, [join(root, 'node_modules/typescript/bin/tsc')], project));
  return verdicts.get(inputs);
}

describe.each([
  ['npm pack', packed.packedProject],
  ['a detached, shallow clone', installedFromGit],
])('the package, installed from %s', (source, install) => {
  let bare;
  let full;
  beforeAll(async () => {
    bare = await install();
    full = await oncePerRun(`react-${source.replaceAll(/\W/g, '')}`, (folder) => packed.withLibraries(folder, bare));
  }, packed.INSTALL_MS);

  it.each([
    ['without React', () => bare, PLAIN],
    ['with React', () => full, WITH_REACT],
  ])('imports %s, with types that match under nodenext and bundler', async (_, project, entries) => {
    expect(existsSync(join(project(), 'node_modules/react'))).toBe(entries === WITH_REACT);
    const names = await exportsIn(project(), entries);
    expect(entries.filter((entry) => names[entry].length === 0)).toEqual([]);
    for (const resolution of ['nodenext', 'bundler'])
      expect(await typeCheck(project(), names, resolution)).toEqual({ status: 0, stdout: '', stderr: '' });
  });

  it('has the schema of content files', () => {
    expect(readJson(bare, 'node_modules/gloam/dist/content.schema.json').properties).toHaveProperty('archetypes');
  });

  it('runs gloam simulate, on worker threads', async () => {
    const args = ['--no-install', 'gloam', 'simulate', '--minutes', '0.2', '--runs', '2', '--json'];
    const { runs } = JSON.parse(await mustRun('npx', args, bare));
    expect(runs.map(({ visited }) => visited.controller.includes('routine'))).toEqual([true, true]);
    expect(runs[0].hash).not.toBe(runs[1].hash);
  });

  it('runs gloam inspect, which serves the built demo', async () => {
    const command = [join(bare, 'node_modules/.bin/gloam'), 'inspect', '--port', '0'];
    const child = spawn(command[0], command.slice(1), { cwd: bare, stdio: ['ignore', 'pipe', 'ignore'] });
    onTestFinished(() => void child.kill());
    const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), once(child, 'exit')]);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const page = await (await fetch(url)).text();
    const files = [...page.matchAll(/"(\.\/[^"]+\.(?:js|css))"/g)].map(([, path]) => new URL(path, url));
    expect(files.length).toBeGreaterThan(1);
    for (const file of files) expect([file.pathname, (await fetch(file)).status]).toEqual([file.pathname, 200]);
  });
});

it('installs the same files from git as from the tarball', async () => {
  const filesIn = (project) => readdirSync(join(project, 'node_modules/gloam'), { recursive: true }).sort();
  expect(filesIn(await installedFromGit())).toEqual(filesIn(await packed.packedProject()));
});
