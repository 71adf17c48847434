// Changes to an agent's tree from outside its turn. One agent's task may cause them, so each has an environment of its own.
import { formatIssue, issuesError } from '../../../core/errors.js';
import { sameJson } from '../../../core/json.js';
import { memoize } from '../../../core/memo.js';
import { lookUp, suggestion } from '../../../core/names.js';
import { compiledOf } from './content/compiled.js';
import { filledSlots, outlineOf, type SlotFillings } from './content/outline.js';
import { type CompiledArchetype, environmentOf } from './nodes/environment.js';
import type { Simulation } from './scope.js';
import { wake } from './sleep.js';
import type { AgentState } from './state.js';

/** Halts the tree, and stops the body whatever its tasks did. */
export function haltTree(sim: Simulation, agent: AgentState): void {
  const compiled = compiledOf(sim, agent);
  wake(agent);
  compiled.tree.halt(agent.memory, environmentOf(sim, agent, compiled));
  sim.space.stop(agent);
}

/** The variant's slots under the agent's own. Variants are shared, so a slot that this tree lacks is passed over. */
function fillingsOf(
  sim: Simulation,
  { archetype, variant }: CompiledArchetype,
  own: SlotFillings | null,
): Record<string, string> {
  const wanted = Object.entries({ ...filledSlots(variant.slots), ...own }) as [string, string][];
  if (wanted.length === 0) return {};
  const { tags } = outlineOf(sim.content.trees, archetype.tree, { ...archetype.slots, ...Object.fromEntries(wanted) });
  return Object.fromEntries(wanted.filter(([tag]) => tags.has(tag)));
}

/** Agents change variant whenever another player is nearest, and few have injections of their own. */
const createFillings = (sim: Simulation) => memoize((compiled: CompiledArchetype) => fillingsOf(sim, compiled, null));

/** Why the archetype's tree cannot take its variant's subtrees, or these of an agent's own. */
export function slotFault(
  sim: Simulation,
  compiled: CompiledArchetype,
  own: SlotFillings | null = null,
): string | undefined {
  const [issue] = compiled.tree.validateInjection(fillingsOf(sim, compiled, own));
  return issue && formatIssue(issue);
}

function holdInSlots(sim: Simulation, agent: AgentState, wanted: Readonly<Record<string, string>>): void {
  const held = agent.memory.injected ?? {};
  if (sameJson(wanted, held)) return;
  const compiled = compiledOf(sim, agent);
  wake(agent);
  const emptied = Object.fromEntries(Object.keys(held).map((tag) => [tag, null]));
  const env = environmentOf(sim, agent, compiled);
  compiled.tree.inject(agent.memory, { ...emptied, ...wanted }, env);
}

export const emptySlots = (sim: Simulation, agent: AgentState): void => holdInSlots(sim, agent, {});

/** Makes the tree's slots hold what the variant and `own` say, or `own` alone if they clash. A refusal changes nothing. */
export function fillSlots(sim: Simulation, agent: AgentState, own = agent.injected): void {
  const clashes = own !== null && slotFault(sim, compiledOf(sim, agent), own) !== undefined;
  const compiled = compiledOf(sim, { archetype: agent.archetype, variant: clashes ? null : agent.variant });
  holdInSlots(sim, agent, own === null ? sim.local(createFillings)(compiled) : fillingsOf(sim, compiled, own));
  agent.injected = own;
}

export function inject(sim: Simulation, agent: AgentState, tag: string, tree: string | null): void {
  const { archetype, variant } = compiledOf(sim, agent);
  const own = filledSlots({ ...agent.injected, [tag]: tree });
  const slots = { ...archetype.slots, ...filledSlots(variant.slots), ...own };
  const { tags } = outlineOf(sim.content.trees, archetype.tree, slots);
  if (!tags.has(tag) && lookUp(agent.injected ?? {}, tag) === undefined) {
    const message = `is not the tag of a slot in the tree "${archetype.tree}".${suggestion(tag, tags)}`;
    throw issuesError('invalid-tree', [{ path: ['slots', tag], message }]);
  }
  fillSlots(sim, agent, Object.keys(own).length > 0 ? own : null);
}
