import { GAME_PHASES } from '../../core/clock.js';
import { type Issue, issuesError } from '../../core/errors.js';
import { suggestion } from '../../core/names.js';
import {
  actionTagsOf,
  type PlayerConfig,
  type PlayerConfigInput,
  resolvePlayerConfig,
  SIGNAL_CALLS,
  statesAmong,
} from './config.js';
import { DEAD, STATE_GROUPS, withParents } from './names.js';

type Path = Issue['path'];
type Kind = readonly [noun: string, known: readonly string[]];

/** A state's name is also its key in the chart, where these characters mean something else. */
const CHART_SYNTAX = /[.#*\\\s]/;

/** Every name that refers to nothing, and every setting that could not work. */
export function faultsInPlayerConfig(config: PlayerConfig): Issue[] {
  const issues: Issue[] = [];
  const report = (path: Path, message: string) => issues.push({ path, message });
  function check(path: Path, [noun, known]: Kind, name: string | undefined): void {
    if (name === undefined) report(path, 'is missing.');
    else if (!known.includes(name))
      report(path, `names the ${noun} "${name}", which does not exist.${suggestion(name, known)}`);
  }
  function checkLists<Row>(path: Path, row: Row, kinds: { [Field in keyof Row]?: Kind }): void {
    for (const [field, kind] of Object.entries(kinds) as [keyof Row & string, Kind][])
      for (const [index, name] of (row[field] as string[]).entries()) check([...path, field, index], kind, name);
  }

  const state: Kind = ['state', Object.keys(config.states)];
  const stance: Kind = ['stance', statesAmong(config, ['stance'])];
  const place: Kind = ['state or group', [...state[1], ...STATE_GROUPS]];
  const action: Kind = ['action tag', actionTagsOf(config)];
  const flag: Kind = ['flag', withParents(Object.keys(config.flags))];
  const overlay: Kind = ['overlay', Object.keys(config.overlays)];

  check(['defaultState'], stance, config.defaultState);
  check(['defaultOverlay'], overlay, config.defaultOverlay);
  if (!(config.cooldownMs >= 0 && Number.isFinite(config.cooldownMs))) report(['cooldownMs'], 'must be 0 or more.');

  for (const [name, row] of Object.entries(config.states)) {
    const path = ['states', name];
    if (CHART_SYNTAX.test(name)) report(path, 'cannot have a space or any of . # * \\ in its name.');
    if ((STATE_GROUPS as string[]).includes(name)) report(path, 'cannot share its name with a group.');
    check([...path, 'group'], ['group', STATE_GROUPS], row.group);
    check([...path, 'action'], action, row.action);
    if ((row.group === 'dead') !== (name === DEAD)) report([...path, 'group'], 'is "dead" for Dead, and for no other.');
    if (row.durationMs !== null && (row.group === 'stance' || row.group === 'dead'))
      report([...path, 'durationMs'], 'is only for actions: a stance and Dead never complete.');
    if (row.group === 'stance' && row.speed === null) report([...path, 'speed'], 'is missing: a stance needs one.');
    checkLists(path, row, { suspends: place, endsWith: place, allows: action });
  }

  for (const [name, row] of Object.entries(config.rules)) {
    if (row.actions.length + row.blockedTo.length === 0)
      report(['rules', name], 'applies to nothing: give it actions or blockedTo.');
    checkLists(['rules', name], row, {
      actions: action,
      except: action,
      blockedTo: place,
      blockedFrom: place,
      onlyFrom: place,
      blockedPhases: ['game phase', GAME_PHASES],
      blockedTags: flag,
      requiredTags: flag,
      blockedOverlays: overlay,
    });
  }

  const argument: Readonly<Record<string, Kind>> = {
    request: state,
    force: state,
    complete: place,
    setStance: stance,
    setOverlay: overlay,
    setFlag: flag,
    clearFlag: flag,
  };
  for (const [name, row] of Object.entries(config.signals)) {
    check(['signals', name, 'call'], ['call', SIGNAL_CALLS], row.call);
    const kind = argument[row.call];
    if (kind !== undefined) check(['signals', name, 'name'], kind, row.name);
    else if (row.call === 'release' && row.name === undefined) report(['signals', name, 'name'], 'is missing.');
  }
  return issues;
}

export function checkedPlayerConfig(input?: PlayerConfigInput): PlayerConfig {
  const config = resolvePlayerConfig(input);
  const issues = faultsInPlayerConfig(config);
  if (issues.length > 0) throw issuesError('invalid-content', issues);
  return config;
}
