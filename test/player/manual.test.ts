import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { PAGE, withPlayerTables } from '../../scripts/player-tables.js';

it('has tables that match the default content (run `npx tsx scripts/player-tables.ts` if not)', () => {
  const page = readFileSync(PAGE, 'utf8').replaceAll('\r\n', '\n');
  expect(page).toBe(withPlayerTables(page));
  expect(withPlayerTables(page.replace('| Idle |', '| Stale |'))).toBe(page);
});
