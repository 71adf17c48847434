import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { PAGE, withPlayerTables } from '../../scripts/player-tables.js';

/** The formatter pads a table's cells and rules. */
const unpadded = (text) =>
  text
    .replace(/-{3,}/g, '---')
    .replace(/ +/g, ' ')
    .split(/[\r\n]+/);

it('has tables that match the default content (run `npx tsx scripts/player-tables.ts` if not)', () => {
  const page = readFileSync(PAGE, 'utf8');
  expect(unpadded(page)).toEqual(unpadded(withPlayerTables(page)));
  const stale = page.replace('| Idle ', '| Stale ');
  expect(unpadded(stale)).not.toEqual(unpadded(withPlayerTables(stale)));
});
