// Rewrites the generated tables of docs/player.md from the default content: npx tsx scripts/player-tables.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { defineContent, type RuleDefinition, type StateDefinition } from 'gloam';

export const PAGE = new URL('../docs/player.md', import.meta.url);

type Cell = string | number | null;

const list = (names: readonly string[]): string => names.map((name) => name.replace(/^Action\./, '')).join(', ');
const labelled = (parts: Record<string, readonly string[]>): string =>
  Object.entries(parts)
    .flatMap(([label, names]) => (names.length > 0 ? `${label} ${list(names)}`.trim() : []))
    .join('; ');

function table(head: readonly string[], rows: readonly Cell[][]): string {
  return [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function stateRow([name, state]: [string, StateDefinition]): Cell[] {
  const { camera, durationMs, suspends, endsWith, allows, priority } = state;
  const notes = labelled({
    lasts: durationMs === null ? [] : [`${durationMs} ms`],
    suspends,
    'ends with': endsWith,
    priority: priority === 50 ? [] : [String(priority)],
    allows: list(allows) === 'Pause' ? [] : allows.length > 0 ? allows : ['nothing'],
  });
  const speed = state.blocksMovement ? 'blocked' : state.speed;
  const view = `${camera.fieldOfView}° (${camera.offset.x}, ${camera.offset.y}, ${camera.offset.z})`;
  const { group, action, loudness, visibility, actionIntensity, inputContext } = state;
  return [name, group, list([action]), speed, loudness, visibility, actionIntensity, inputContext, view, notes];
}

function ruleRow([name, rule]: [string, RuleDefinition]): Cell[] {
  const actions = rule.actions.map((tag) => (tag === 'Action' ? 'everything' : tag));
  const what = labelled({ '': actions, entering: rule.blockedTo, except: rule.except });
  const when = labelled({
    'in the phase': rule.blockedPhases,
    in: rule.blockedFrom,
    outside: rule.onlyFrom,
    with: rule.blockedTags,
    without: rule.requiredTags,
    'with the overlay': rule.blockedOverlays,
  });
  return [`\`${name}\``, what, when, rule.reason];
}

function tables(): Record<string, string> {
  const { states, rules, signals, actions, overlays, flags } = defineContent().player;
  const meanings = (kind: string, names: Record<string, string>) =>
    table(
      [kind, 'Means'],
      Object.entries(names).map(([name, meaning]) => [`\`${name}\``, meaning]),
    );
  return {
    states: table(
      ['State', 'Group', 'Tag', 'Speed', 'Loudness', 'Visibility', 'Intensity', 'Input', 'Camera', 'Notes'],
      Object.entries(states).map(stateRow),
    ),
    rules: table(['Rule', 'Refuses', 'When', 'Reason'], Object.entries(rules).map(ruleRow)),
    signals: table(
      ['Signal', 'Call'],
      Object.entries(signals).map(([signal, { call, name }]) => [
        `\`${signal}\``,
        `\`${call}(${name ? `'${name}'` : ''})\``,
      ]),
    ),
    actions: meanings('Action tag', actions),
    flags: meanings('Flag', flags),
    overlays: meanings('Overlay', overlays),
  };
}

/** The page, with what lies between each `<!-- name -->` and `<!-- /name -->` made afresh. */
export function withPlayerTables(page: string): string {
  return Object.entries(tables()).reduce((text, [name, body]) => {
    const [start, end] = [text.indexOf(`<!-- ${name} -->`), text.indexOf(`<!-- /${name} -->`)];
    if (start < 0 || end < start) throw new Error(`docs/player.md has no place for the table of ${name}.`);
    return `${text.slice(0, start)}<!-- ${name} -->\n${body}\n${text.slice(end)}`;
  }, page);
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  writeFileSync(PAGE, withPlayerTables(readFileSync(PAGE, 'utf8')));
}
