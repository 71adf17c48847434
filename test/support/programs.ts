import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of a program that some tests need, or undefined with a note that they are skipped. */
export function findProgram(title, setting, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = (process.env[setting] ? [process.env[setting]] : onPath).find((path) => existsSync(path));
  if (found) return found;
  const message = `${title} was not found on PATH or in ${setting}`;
  if (process.env.REQUIRE_PROGRAMS) throw new Error(`${message}.`);
  process.stderr.write(`${message}: the tests that need it were skipped.\n`);
  return undefined;
}
