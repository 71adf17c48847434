import { spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { defineContent } from 'gloam';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { spelledAs } from '../../../../engine/world/level-faults.js';
import { loadExtensions, writeWhole } from '../../../../tools/cli/files.js';
import { createProgram } from '../../../../tools/cli/program.js';
import { ldtk, level as ldtkLevel, walls } from '../../../adapters/ldtk/projects.js';
import { layer, properties, read, tmj, tmx, WITH_TILE_OBJECTS } from '../../../adapters/tiled/maps.js';
import { fieldData, fieldFile } from '../../../support/field.js';

const folder = mkdtempSync(join(tmpdir(), 'gloam-validate-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function validate(...words) {
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    vi.spyOn(process[stream], 'write').mockImplementation((text) =>
      Boolean(Object.assign(output, { [stream]: output[stream] + text })),
    );
  await createProgram().parseAsync(['validate', '--json', ...words], { from: 'user' });
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { status, ...JSON.parse(output.stdout) };
}

const corridor = (objects) =>
  tmx(`${layer('Walls', [0, 1, 0])}<objectgroup>${objects}</objectgroup>`, 'width="3" height="1"');

describe('gloam validate', () => {
  it('reads the chosen level of an LDtk project, and reports one with no floor', async () => {
    const project = ldtk([ldtkLevel('Cave', [walls(['#..'])]), ldtkLevel('Rock', [walls(['##'])])]);
    const { files } = await validate(file('a.ldtk', project), file('ldtk.json', project));
    const first = { ok: true, width: 3, warnings: [expect.stringContaining('"Cave", the first of 2 levels')] };
    expect(files).toMatchObject([first, first]);
    const rock = await validate(file('a.ldtk', project), '--level=rock');
    expect(rock).toMatchObject({ status: 1, files: [{ errors: [expect.stringContaining('no floor')] }] });
  });

  it("finds the Tiled project that lists a map's folder, and asks where two do", async () => {
    mkdirSync(join(folder, 'game/maps'), { recursive: true });
    const rock = { name: 'Rock', type: 'class', members: [{ name: 'solid', value: true }] };
    const project = (name, folders) =>
      file(`game/${name}.tiled-project`, JSON.stringify({ folders, propertyTypes: [rock] }));
    const rocks = `<tileset firstgid="1"><tile id="0" type="Rock"/></tileset>${layer('A', [1, 2, 1])}`;
    const map = file('game/maps/a.tmx', tmx(rocks, 'width="3" height="1"'));
    project('other', ['art']);
    const own = project('own', ['maps']);
    expect((await validate(map)).files).toMatchObject([{ solidCells: 2 }]);
    project('other', ['.']);
    expect((await validate(map)).files[0].errors[0]).toContain('--project');
    expect((await validate(map, '--project', own)).files).toMatchObject([{ solidCells: 2 }]);
  });

  it('tells levels from content by what they hold', async () => {
    const { status, files } = await validate(
      file('level.json', tmj({ width: 2, height: 1, layers: [{ type: 'tilelayer', name: 'Walls', data: [1, 0] }] })),
      file('content.json', '{ "teams": { "layers": {}, "tilewidth": {} } }'),
      file('drawing.txt', Buffer.from('\ufeff###\r\n#.#', 'utf16le')),
      '--solid=layer:Walls',
    );
    expect(status).toBe(0);
    expect(files).toMatchObject([
      { ok: true, errors: [], width: 2, height: 1, solidCells: 1 },
      { ok: true },
      { ok: true, solidCells: 5 },
    ]);
    expect(files[1]).not.toHaveProperty('width');
  });

  it('reports a spawn in a wall and a route that cannot be walked', async () => {
    const objects =
      '<object type="player" name="ada" x="40"/><object type="route" name="hall"><polyline points="5,5 70,5"/></object>';
    const { status, files } = await validate(file('a.tmx', corridor(objects)), '--solid=layer:Walls');
    expect(status).toBe(1);
    expect(files[0].errors).toEqual([
      expect.stringMatching(/a.tmx .*"ada" is in a wall/),
      expect.stringMatching(/"hall" cannot be walked/),
    ]);
  });

  const named = (archetype, preset) =>
    corridor(
      `<object type="agent" name="a">${properties({ archetype })}</object><object type="audioZone" name="z">${properties({ preset })}</object>`,
    );

  it('reports an archetype or a preset that no listed content has', async () => {
    const level = file('b.tmx', named('warden', 'Cavv'));
    expect((await validate(level, '--solid=layer:Walls')).files[0].errors).toEqual([
      expect.stringMatching(/Agent "a" names the archetype "warden"/),
      expect.stringMatching(/Audio zone "z" names the preset "Cavv".*Did you mean "Cave"/),
    ]);
    const { files } = await validate(level, file('warden.yaml', 'archetypes: { warden: {} }'), '--solid=layer:Walls');
    expect(files[0].errors).toEqual([expect.stringContaining('Cavv')]);
  });

  it('does not blame a level for names that refused content would have given it', async () => {
    const broken = file('broken-warden.yaml', 'archetypes: { warden: { helth: 5 } }');
    const { files } = await validate(file('c.tmx', named('warden', 'Cave')), broken, '--solid=layer:Walls');
    expect(files.map(({ errors }) => errors.length)).toEqual([0, 1]);
    expect(files[0].warnings).toEqual([expect.stringContaining('until the content is mended')]);
  });

  it('takes an archetype or a preset in any letter case', async () => {
    expect((await validate(file('c.tmx', named('GUARD', 'cave')), '--solid=layer:Walls')).status).toBe(0);
    const markers = spelledAs((await read(named('GUARD', 'cave'), 'layer:Walls')).markers, defineContent());
    expect([markers.agents[0].archetype, markers.zones[0].preset]).toEqual(['guard', 'Cave']);
  });

  it('judges an included file as part of the whole, and others over --content', async () => {
    const part = file('part.yaml', 'teams: { rats: { hostile: [cats] } }');
    const main = file('main.yaml', 'include: part.yaml\nteams: { cats: {} }');
    expect((await validate(part)).status).toBe(1);
    expect((await validate(part, main)).status).toBe(0);
    expect((await validate(part, '--content', file('cats.yaml', 'teams: { cats: {} }'))).status).toBe(0);
  });

  it('goes on past files that are missing, folders or too large', async () => {
    mkdirSync(join(folder, 'maps'));
    const [content, level] = [file('huge.yaml', ''), file('huge.tmx', '')];
    for (const path of [content, level]) truncateSync(path, 129 * 1024 * 1024);
    const { files } = await validate(join(folder, 'none.tmx'), join(folder, 'maps'), content, level);
    const causes = [/does not exist/, /is a folder/, /limit of 16 MB/, /limit of 128 MB/];
    expect(files.map(({ errors }) => errors)).toEqual(causes.map((cause) => [expect.stringMatching(cause)]));
  });

  it('gives a broken map one line, status 1 and no stack trace', { timeout: 60_000 }, () => {
    const command = [resolve('dist/tools/cli/gloam.js'), 'validate', file('cut.tmx', corridor('').slice(0, 150))];
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
    expect({ status, stdout, stderr }).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^[^\n]*cut\.tmx[^\n]*cut short[^\n]*\n$/),
    });
  });

  it.skipIf(!fieldData)('passes every readable public map', { timeout: 60_000 }, async () => {
    const entries = JSON.parse(readFileSync(fieldFile('tiled', 'expected.json'), 'utf8')).filter(
      ({ refuse }) => !refuse,
    );
    for (const { file: name, solid, width, height, solidCells } of entries)
      expect((await validate(fieldFile('tiled', name), '--solid', solid)).files, name).toMatchObject([
        { errors: [], width, height, solidCells: WITH_TILE_OBJECTS[name]?.solidCells ?? solidCells },
      ]);
  });
});

describe('an extensions module', () => {
  it.each(['export default { tasks }', 'export const extensions = { tasks }', 'export { tasks }'])(
    'may %s',
    async (line) => {
      const path = file(`code-${line.length}.mjs`, `const tasks = { feed: {} };\n${line};`);
      expect(await loadExtensions(path)).toEqual({ tasks: { feed: {} } });
    },
  );

  it.each([
    ['throw new Error("no\\nluck")', /cannot be loaded: no luck/],
    ['export default { task: {} }', /Did you mean "tasks"/],
  ])('is refused in one line for %s', (code, cause) =>
    expect(loadExtensions(file(`bad-${code.slice(0, 5)}.mjs`, code))).rejects.toThrow(cause),
  );
});

describe('writing a file', () => {
  it('replaces it whole, through a link, and leaves no draft', async () => {
    const target = file('run.json', 'old');
    symlinkSync(target, join(folder, 'latest.json'));
    await writeWhole(join(folder, 'latest.json'), 'new');
    expect(readFileSync(target, 'utf8')).toBe('new');
    expect(readdirSync(folder).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  it('names a missing folder', () =>
    expect(writeWhole(join(folder, 'none', 'a'), '')).rejects.toThrow('its folder does not exist'));
});
