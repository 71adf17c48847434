// Writes the sample save and recording of a new format: npx tsx scripts/make-samples.ts test/samples/format-N
// The folder must hold that format's game.yaml. A released sample is never written again, so this refuses to overwrite.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readContent } from 'gloam';
import { startRun } from '../tools/simulation/run-start.js';
import { factsOf } from './sample-facts.js';

const folder = process.argv[2] ?? '';
const write = (name: string, value: unknown) =>
  writeFile(join(folder, name), `${JSON.stringify(value)}\n`, { flag: 'wx' });

const content = await readContent(join(folder, 'game.yaml'), { read: (path) => readFile(path) });
const { world, play } = startRun({
  seed: 1,
  content: { ...content, perception: { ...content.perception, ambientLight: 0.3 } },
  players: 2,
  record: true,
});
const ada = world.players[0];
for (let tick = 0; tick < 1500; tick++) {
  play(world);
  world.step();
}
world.spawn('captain', { id: 'captain', position: ada?.position }).inject('Routine', 'rounds');
// Enough agents for the save to pack them.
for (let index = 0; index < 32; index++) world.spawn('civilian', { position: world.players[1]?.position });
// Beliefs that are fading.
world.noise({ position: world.agent('captain').position, loudness: 0.6, range: 30 });
world.step(40);
// Things that are half done, which a load must carry on with.
world.director.requestScare({ force: true });
world.director.pinBand('tension', { durationMs: 9000 });
world.agent('captain').force('stunned', { durationMs: 3000 });
ada?.force('Stunned', { key: 'trap', durationMs: 2000 });
ada?.setFlag('Status.Carrying', { durationMs: 5000 });
world.step(10);

await write('save.json', world.save());
await write('recording.json', world.journal?.export());
await write('facts.json', factsOf(world));
