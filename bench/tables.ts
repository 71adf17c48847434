import { isRecord } from '../core/json.js';

function show(value: unknown): string {
  if (typeof value !== 'number') return String(value ?? '');
  return Math.abs(value) >= 100 ? Math.round(value).toLocaleString('en-GB') : String(Number(value.toPrecision(3)));
}

function table(rows: readonly (readonly unknown[])[]): string {
  const cells = rows.map((row) => row.map(show));
  const width = (column: number) => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number) => (column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column)));
  return cells.map((row) => `  ${row.map(pad).join('   ')}`).join('\n');
}

/** Lone figures go in one table, and records of figures in one table for each set of columns. */
export function tablesOf(figures: object): string {
  const lone: unknown[][] = [];
  const byColumns = new Map<string, unknown[][]>();
  function add(name: string, value: unknown): void {
    if (!isRecord(value)) lone.push([name, value]);
    else if (Object.values(value).some(isRecord)) for (const key in value) add(`${name} ${key}`, value[key]);
    else {
      const columns = Object.keys(value);
      const rows = byColumns.get(columns.join()) ?? [['', ...columns]];
      byColumns.set(columns.join(), [...rows, [name, ...Object.values(value)]]);
    }
  }
  for (const [name, value] of Object.entries(figures)) add(name, value);
  return [lone, ...byColumns.values()]
    .filter((rows) => rows.length > 0)
    .map(table)
    .join('\n\n');
}
