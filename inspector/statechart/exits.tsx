import type { ReactElement } from 'react';
import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { type ChartFrame, timeLeftMs } from './source.js';
import { briefTriggerText, delayOf, formatCountdown, transitionsOf, transitionText } from './wording.js';

interface Props {
  readonly active: ReadonlySet<AnyStateNode>;
  readonly frame: ChartFrame;
  readonly left: number;
}

const MOST_EXITS = 10;

function causeText(exit: AnyTransitionDefinition, frame: ChartFrame): string {
  const leftMs = timeLeftMs([exit], frame);
  return leftMs === undefined ? briefTriggerText(exit) : `in ${formatCountdown(leftMs)}`;
}

/** The ways out of the active state, innermost first: the labels that a tile's arrows have no room for. */
export function Exits({ active, frame, left }: Props): ReactElement {
  const exits = [...active]
    .toReversed()
    .flatMap(transitionsOf)
    .filter(({ target }) => target?.some((node) => !active.has(node)))
    .sort((a, b) => Number(delayOf(b) !== undefined) - Number(delayOf(a) !== undefined));
  const rows = new Map(exits.map((exit) => [JSON.stringify([briefTriggerText(exit), exit.target?.[0]?.id]), exit]));
  return (
    <ul className="gloam-exits" style={{ left }} aria-label="Ways out">
      {[...rows].slice(0, MOST_EXITS).map(([key, exit]) => (
        <li key={key} title={transitionText(exit)}>
          <span className="gloam-muted">{causeText(exit, frame)}</span> <span>→&nbsp;{exit.target?.[0]?.key}</span>
        </li>
      ))}
    </ul>
  );
}
