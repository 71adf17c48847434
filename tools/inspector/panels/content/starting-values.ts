// Some content is copied when a body spawns or a world starts, so that a later edit does not reach it.
// Which values those are is found by trying, so no list here can fall behind the systems.
import { sameJson } from '../../../../core/json.js';
import { createWorld } from '../../../../engine/world/create-world.js';
import type { Extensions } from '../../../../engine/world/extensions.js';
import type { ContentEdit } from '../../../../engine/world/journal/playback.js';
import { unpackState } from '../../../../engine/world/saves/packed-state.js';
import type { SaveData } from '../../../../engine/world/saves/save.js';
import type { Content } from '../../../../engine/world/systems.js';
import type { World } from '../../../../engine/world/world.js';

/** A body's fields that the content knows by another name. */
const CONTENT_NAMES: Readonly<Record<string, string>> = { maxHealth: 'health', running: 'autoStart' };
/** How far a tree or a chart has got, which is no value of the content. */
const PROGRESS = /^memory$|chart$/i;

function differingFields(a: object = {}, b: object = {}): string[] {
  const keys = Object.keys(a).filter(
    (key) => !PROGRESS.test(key) && !sameJson(Reflect.get(a, key), Reflect.get(b, key)),
  );
  return [...new Set(keys.map((key) => CONTENT_NAMES[key] ?? key))];
}

/** The edited values that those who are already in `world` would not take up, such as "each guard’s health". */
export function startingValues(world: World, { before, after }: ContentEdit, extensions: Extensions = {}): string[] {
  const archetypes = [...new Set(world.agents.map(({ archetype }) => archetype))].filter((name) =>
    [before, after].every((content) => Object.hasOwn(content.archetypes, name)),
  );
  function begunUnder(content: Content) {
    const trial = createWorld({ seed: world.seed, content, extensions });
    trial.on('error', () => {});
    if (world.players.length > 0) trial.addPlayer('player');
    for (const [index, archetype] of archetypes.entries()) trial.spawn(archetype, { id: String(index) });
    trial.setContent(after);
    const { agents, players } = unpackState(trial.save() as SaveData);
    const { difficulty, band } = trial.director;
    return { agents, player: players[0], director: { difficulty, band } };
  }
  const [edited, fresh] = [begunUnder(before), begunUnder(after)];
  return [
    ...archetypes.flatMap((archetype, index) =>
      differingFields(edited.agents[index], fresh.agents[index]).map((field) => `each ${archetype}’s ${field}`),
    ),
    ...differingFields(edited.player, fresh.player).map((field) => `each player’s ${field}`),
    ...differingFields(edited.director, fresh.director).map((field) => `the director’s starting ${field}`),
  ];
}
