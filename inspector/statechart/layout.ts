// Lays a chart out from the inside: each group that no arrow enters is a problem of its own.
import type { AnyStateNode } from 'xstate';
import { type Drawing, moved } from './drawing.js';
import type { Solve } from './engine.js';
import { layOutLinked, type Member, type Spacing } from './layout-linked.js';
import { pack } from './pack.js';
import { isInside, isRoomy, type Plan } from './plan.js';
import { headerOf } from './typeset.js';

const ROOMY: Spacing = { padding: 16, gap: 14, layer: 16, edge: 12 };
const TIGHT: Spacing = { padding: 6, gap: 7, layer: 8, edge: 6 };
/** Width over height for the inside of a group. */
const GROUP_ASPECT = 2;

/** `aspect` is the width of the window over its height. */
export function layOut(root: AnyStateNode, plan: Plan, aspect: number, solve: Solve): Promise<Drawing> {
  const spacing = isRoomy(plan.detail) ? ROOMY : TIGHT;
  const childrenOf = (node: AnyStateNode): AnyStateNode[] =>
    plan.folded.has(node.id) ? [] : Object.values(node.states);
  const holds = (node: AnyStateNode, inner: AnyStateNode): boolean => inner === node || isInside(inner, node);
  const isPierced = (node: AnyStateNode): boolean =>
    plan.links.some(
      ({ from, to }) => (isInside(from, node) && !holds(node, to)) || (isInside(to, node) && !holds(node, from)),
    );
  const isLinked = (node: AnyStateNode): boolean =>
    plan.links.some(({ from, to }) => holds(node, from) !== holds(node, to));

  /** The children in sets that arrows join, in the author's order. */
  function clustersOf(children: readonly AnyStateNode[]): AnyStateNode[][] {
    const leaders = new Map(children.map((child) => [child, child]));
    for (const { from, to } of plan.links) {
      const [a, b] = [from, to].map((end) => leaders.get(children.find((child) => holds(child, end)) ?? root));
      if (a === undefined || b === undefined) continue;
      for (const [child, leader] of leaders) if (leader === b) leaders.set(child, a);
    }
    return [...new Set(leaders.values())].map((leader) => children.filter((child) => leaders.get(child) === leader));
  }

  async function memberOf(node: AnyStateNode): Promise<Member> {
    if (!isPierced(node))
      return {
        node,
        drawing: await draw(node),
        flat: childrenOf(node).length === 0 ? await draw(node, true) : undefined,
      };
    const members = await Promise.all(childrenOf(node).filter(isLinked).map(memberOf));
    const loose = await Promise.all(childrenOf(node).flatMap((child) => (isLinked(child) ? [] : [draw(child)])));
    if (loose.length > 0) members.push({ drawing: pack(loose, 1, spacing.gap) });
    return { node, header: headerOf(node, plan), members };
  }

  async function draw(node: AnyStateNode, flat?: boolean): Promise<Drawing> {
    const header = headerOf(node, plan, flat);
    const children = childrenOf(node);
    const framed = (width: number, height: number, inside?: Drawing): Drawing => ({
      width,
      height,
      boxes: [{ node, header, x: 0, y: 0, width, height, open: inside !== undefined }, ...(inside?.boxes ?? [])],
      edges: inside?.edges ?? [],
      elastic: true,
    });
    if (children.length === 0) return framed(header.width, header.height);

    const shape = node === root ? aspect : GROUP_ASPECT;
    const parts = await Promise.all(
      clustersOf(children).map(async (cluster) => {
        if (cluster.length === 1) return draw(cluster[0] as AnyStateNode);
        return layOutLinked(await Promise.all(cluster.map(memberOf)), { plan, spacing, aspect: shape, solve });
      }),
    );
    const inside = pack(parts, shape, spacing.gap);
    const { padding } = spacing;
    const top = header.height + (header.height > 0 ? padding / 4 : padding);
    const width = Math.max(header.width, inside.width + 2 * padding);
    return framed(width, top + inside.height + padding, moved(inside, { x: padding, y: top }));
  }

  return draw(root);
}
