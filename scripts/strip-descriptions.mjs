// Takes the content schema's descriptions out of the compiled engine. Editors read them from content.schema.json, which
// must be written first, and in a game's bundle they would only be weight.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync, Visitor } from 'vite';

const isText = (node) =>
  node?.type === 'TemplateLiteral' ||
  typeof node?.value === 'string' ||
  (node?.type === 'BinaryExpression' && isText(node.left));

/** Drops each `.describe('…')` from a chain of calls. */
function stripped(file, code) {
  const cuts = [];
  new Visitor({
    CallExpression({ callee, arguments: [text], end }) {
      if (callee.property?.name === 'describe' && isText(text)) cuts.push([callee.object.end, end]);
    },
  }).visit(parseSync(file, code, { preserveParens: true }).program);
  return cuts.sort(([a], [b]) => b - a).reduce((left, [start, end]) => left.slice(0, start) + left.slice(end), code);
}

export function stripDescriptions(folder) {
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.js'))) {
    const file = join(folder, name);
    const code = readFileSync(file, 'utf8');
    if (code.includes('.describe(')) writeFileSync(file, stripped(file, code));
  }
}
