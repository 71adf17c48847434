import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { packedProject, readJson } from '../support/packed.js';

it('brings at most 25 packages to a game, itself and its peers among them', async () => {
  const { packages } = readJson(await packedProject(), 'node_modules/.package-lock.json');
  expect(Object.keys(packages)).toContain('node_modules/xstate');
  expect(Object.keys(packages).length).toBeLessThanOrEqual(25);
});

it('keeps createWorld within its size under esbuild, with none of zod’s translations', async () => {
  const resolveDir = await packedProject();
  const { outputFiles, metafile } = await build({
    stdin: { contents: "export { createWorld } from 'gloam';", resolveDir },
    absWorkingDir: join(resolveDir, 'node_modules'),
    external: ['xstate', 'rxjs'],
    format: 'esm',
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
  });
  const bundled = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(
    ([, { bytesInOutput }]) => bytesInOutput > 0,
  );
  expect(bundled.map(([file]) => file).filter((file) => file.includes('/locales/'))).toEqual(['zod/v4/locales/en.js']);
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(250_000);
});

it('gives the content’s descriptions to editors, and keeps them out of a game’s bundle', async () => {
  const dist = join(await packedProject(), 'node_modules/gloam/dist');
  const text = 'How long an enemy may search during a rest.';
  expect(readFileSync(join(dist, 'content.schema.json'), 'utf8')).toContain(text);
  expect(readFileSync(join(dist, 'engine/systems/director/rest/schema.js'), 'utf8')).not.toContain(text);
});
