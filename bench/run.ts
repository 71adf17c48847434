// `npm run bench -- [--quick] [--json] [SUITE…]`
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { Argument, Command } from 'commander';
import { SUITES, type SuiteName } from './suites.js';
import { tablesOf } from './tables.js';

/** Each suite has a process of its own, so that none inherits another's heap or compiled code. */
async function runApart(name: SuiteName, quick: boolean): Promise<object> {
  const child = fork(new URL('./suite-process.js', import.meta.url), [name, String(quick)], {
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  let figures: object | undefined;
  child.on('message', (message: object) => {
    figures = message;
  });
  await once(child, 'close');
  return figures ?? program.error(`The ${name} benchmark failed.`);
}

const names = Object.keys(SUITES) as SuiteName[];
const program: Command = new Command('npm run bench --')
  .addArgument(new Argument('[suites...]', 'run only these').choices(names))
  .option('--quick', 'fewer rounds, and only the shorter suites')
  .option('--json', 'print one JSON object')
  .parse();
const { quick = false, json = false } = program.opts<{ quick?: boolean; json?: boolean }>();
const usual = names.filter((name) => SUITES[name].runs === 'always' || (SUITES[name].runs === 'in full' && !quick));

const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, Node ${process.versions.node}`;
const report: Record<string, unknown> = {};
if (!json) console.log(machine);
for (const name of program.args.length > 0 ? (program.args as SuiteName[]) : usual) {
  if (json) console.error(`Measuring: ${SUITES[name].title}`);
  const figures = await runApart(name, quick);
  Object.assign(report, name === 'crowd' ? figures : { [name]: figures });
  if (!json) console.log(`\n${name}: ${SUITES[name].title}\n\n${tablesOf(figures)}`);
}
if (json) console.log(JSON.stringify({ ...report, quick, machine }));
