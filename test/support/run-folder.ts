import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Vitest's global set-up: one folder outside the checkout, which every test file of a run shares. */
export default function setUp() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gloam-run-')));
  process.env.GLOAM_RUN_FOLDER = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
