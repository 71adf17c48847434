import { format, parse } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../core/errors.js';
import { oneLine } from '../core/files.js';
import { parseDecimal } from '../core/text.js';
import { BOT_SKILLS, BOT_STYLES, parseBot } from '../simulation/bots/styles.js';
import { MOST_PLAYERS } from '../simulation/populate.js';
import { type RunResult, type RunSummary, simulate, summaryOf } from '../simulation/run.js';
import { MOST_MINUTES, RUN_DEFAULTS } from '../simulation/run-options.js';
import { collect, loadExtensions, loadLevel, writeWhole } from './files.js';
import { loadRunContent } from './simulate-inputs.js';
import { describeRun } from './simulate-summary.js';

interface Flags {
  readonly map?: string;
  readonly solid?: string;
  readonly content?: string[];
  readonly extensions?: string;
  readonly seed: number;
  readonly minutes: number;
  readonly bot?: string[];
  readonly players?: number;
  readonly runs: number;
  readonly record?: string;
  readonly json?: boolean;
}

const MOST_RUNS = 100_000;
const LARGEST_SEED = Number.MAX_SAFE_INTEGER - MOST_RUNS;

function numberFrom(min: number, max: number, kind: 'whole number' | 'number' = 'whole number') {
  return (text: string): number => {
    const value = parseDecimal(text) ?? Number.NaN;
    if (value >= min && value <= max && (kind === 'number' || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${kind} from ${min} to ${max}.`);
  };
}

function collectBot(name: string, earlier?: readonly string[]): string[] {
  try {
    parseBot(name);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
  return collect(name, earlier);
}

/** `run.json` becomes `run.7.json`. */
function withSeed(path: string, seed: number): string {
  const { dir, name, ext } = parse(path);
  return format({ dir, name: `${name}.${seed}`, ext });
}

/** A game's own code that failed is a failed run, though the world played on. */
function reportFaults({ seed, details }: RunResult): void {
  for (const { type, message, count } of details.faults) {
    process.stderr.write(`Seed ${seed}: ${oneLine(message)}${count > 1 ? ` (${count} times)` : ''}\n`);
    if (type === 'error') process.exitCode = 1;
  }
}

async function simulateCommand(flags: Flags, command: Command): Promise<void> {
  const { map, solid, minutes, bot, players, record, json } = flags;
  if (solid !== undefined && map === undefined) command.error('error: --solid needs a --map to apply to');
  const extensions = await loadExtensions(flags.extensions);
  const level = map === undefined ? undefined : await loadLevel(map, solid);
  const content = await loadRunContent(flags.content ?? [], extensions, level === undefined);
  const runs: RunSummary[] = [];
  for (let seed = flags.seed; runs.length < flags.runs; seed++) {
    const run = simulate({ level, content, extensions, seed, minutes, bot, players, record: record !== undefined });
    if (!json) process.stdout.write(`${runs.length > 0 ? '\n' : ''}${describeRun(run)}`);
    runs.push(summaryOf(run));
    reportFaults(run);
    if (record !== undefined)
      await writeWhole(flags.runs > 1 ? withSeed(record, seed) : record, `${JSON.stringify(run.recording)}\n`);
  }
  if (json) process.stdout.write(`${JSON.stringify({ runs })}\n`);
}

export function addSimulateCommand(program: Command): void {
  program
    .command('simulate')
    .description('Has bots play a level with no window, and says how the game went.')
    .option('--map <file>', 'a Tiled, text or Moving AI level (default: the built-in manor)')
    .option('--solid <rule>', "a Tiled map's walls: layer:A,B, property:NAME, shapes or objects:NAME")
    .option('--content <file>', 'content in JSON or YAML; repeat it to merge several', collect)
    .option('--extensions <module>', "a module with the game's own tasks, conditions, services and senses")
    .option('--seed <n>', 'the first run’s seed', numberFrom(-LARGEST_SEED, LARGEST_SEED), RUN_DEFAULTS.seed)
    .option('--minutes <n>', 'game time for each run', numberFrom(0, MOST_MINUTES, 'number'), RUN_DEFAULTS.minutes)
    .option(
      '--bot <style>',
      `a style (${BOT_STYLES.join(', ')}), a skill (${BOT_SKILLS.join(', ')}) or both, as Stealthy:weak; repeat it for a mixed party`,
      collectBot,
    )
    .option('--players <n>', 'how many play together (default: one for each --bot)', numberFrom(1, MOST_PLAYERS))
    .option('--runs <n>', 'how many runs, each with the next seed', numberFrom(1, MOST_RUNS), 1)
    .option('--record <file>', 'write a recording for gloam replay; several runs add their seed to the name')
    .option('--json', 'print one JSON object on standard output')
    .action(simulateCommand);
}
