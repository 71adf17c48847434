// The package as users get it. It is packed from dist/, which `npm test` builds: to run one file, `npm run build` first.
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const root = resolve(import.meta.dirname, '../..');
/** An install from git fetches every development dependency and builds, which is slow on a busy machine. */
export const INSTALL_MS = 600_000;
export const readJson = (...path) => JSON.parse(fs.readFileSync(join(...path), 'utf8'));

/** Runs a program as from a user's own shell: without the settings that npm and Vitest pass to their children. */
export function run(program, args, cwd, env = {}) {
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^(npm_(?!config_(registry|cache|userconfig)$)|VITEST|NODE_ENV$|NODE_PATH$|GIT_)/.test(key),
  );
  const options = { cwd, env: { ...Object.fromEntries(inherited), NO_COLOR: '1', ...env }, maxBuffer: 2 ** 28 };
  return new Promise((done) => {
    execFile(program, args, { ...options, timeout: INSTALL_MS }, (error, stdout, stderr) =>
      done({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** As `run`, but gives the standard output, and throws with all of the output if the program fails. */
export async function mustRun(program, args, cwd, env) {
  const { status, stdout, stderr } = await run(program, args, cwd, env);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

function claim(folder) {
  try {
    fs.mkdirSync(folder);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}

/** A folder that the first to ask fills with `make`, while other test files wait. It goes when the run ends. */
export async function oncePerRun(name, make) {
  const folder = join(process.env.GLOAM_RUN_FOLDER, name);
  const outcome = `${folder}.outcome`;
  if (claim(folder)) {
    let fault = '';
    try {
      await make(folder);
    } catch (error) {
      fault = String(error);
    }
    fs.writeFileSync(`${outcome}.part`, fault);
    fs.renameSync(`${outcome}.part`, outcome);
  }
  while (!fs.existsSync(outcome)) await sleep(50);
  const fault = fs.readFileSync(outcome, 'utf8');
  if (fault) throw new Error(fault);
  return folder;
}

/** The path of the tarball that `npm pack` makes. */
export async function packedTarball() {
  const folder = await oncePerRun('tarball', async (into) => {
    if (!fs.existsSync(join(root, 'dist/entries/gloam.js'))) throw new Error('dist/ is missing: run `npm run build`.');
    // `prepare` would build again, and take dist/ from under the other tests.
    await mustRun('npm', ['pack', '--ignore-scripts', '--pack-destination', into], root);
  });
  return join(folder, fs.readdirSync(folder)[0]);
}

/** Makes `folder` a new project and installs `specifier` in it, with the versions of our lock file, which npm has cached. */
export async function installInNewProject(folder, specifier) {
  const project = { name: 'game', private: true, type: 'module' };
  const { packages } = readJson(root, 'package-lock.json');
  const lock = { name: 'game', lockfileVersion: 3, packages: { ...packages, '': { name: 'game' } } };
  for (const [path, { dev, devOptional }] of Object.entries(packages))
    if ((dev || devOptional) && !/^node_modules\/(rxjs|xstate|tslib)$/.test(path)) delete lock.packages[path];
  fs.writeFileSync(join(folder, 'package.json'), JSON.stringify(project));
  fs.writeFileSync(join(folder, 'package-lock.json'), JSON.stringify(lock));
  await mustRun('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', specifier], folder);
}

/** A project with nothing but what `npm install gloam.tgz` brings: no React. */
export function packedProject() {
  return oncePerRun('bare', async (folder) => installInNewProject(folder, await packedTarball()));
}

/** Puts the package that `project` installed in `folder`, beside links to our development dependencies. */
export function withLibraries(folder, project) {
  const modules = join(folder, 'node_modules');
  fs.cpSync(join(project, 'node_modules/gloam'), join(modules, 'gloam'), { recursive: true });
  for (const name of fs.readdirSync(join(root, 'node_modules')).filter((name) => !name.startsWith('.')))
    fs.symlinkSync(join(root, 'node_modules', name), join(modules, name), 'junction');
  fs.writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'game', private: true, type: 'module' }));
}

/** A project with the packed package and every library that an example may use. */
export function packedProjectWithLibraries() {
  return oncePerRun('full', async (folder) => withLibraries(folder, await packedProject()));
}

/** A copy of examples/<name>, where `gloam` is the packed package. Run a server there with `node --import tsx server.ts`. */
export async function packedExample(name) {
  await packedProjectWithLibraries();
  return oncePerRun(`full/${name}`, (folder) => fs.cpSync(join(root, 'examples', name), folder, { recursive: true }));
}

/** The example's page, built by Vite against the packed package. Serve it with `serveFolder`. */
export async function builtExample(name) {
  const source = await packedExample(name);
  const vite = join(root, 'node_modules/vite/bin/vite.js');
  return oncePerRun(`${name}-page`, (folder) =>
    mustRun(process.execPath, [vite, 'build', '--outDir', folder, '--minify', 'false', '--logLevel', 'error'], source),
  );
}
