import { createContext, type ReactElement, use } from 'react';
import type { AnyTransitionDefinition } from 'xstate';
import type { Point } from './drawing.js';
import type { ChartFrame } from './source.js';
import { LINE_PX, type Line, withCountdown } from './typeset.js';
import { delayOf, formatCountdown, transitionText } from './wording.js';

/** Only countdowns read this, so a passing tick redraws nothing else. */
export const FrameContext = createContext<ChartFrame>({ value: {} });

export type Taken = readonly AnyTransitionDefinition[];

const MOST_IN_TOOLTIP = 12;

export function tooltipOf(transitions: Taken): string {
  const lines = [...new Set(transitions)].map(transitionText);
  const rest = lines.length - MOST_IN_TOOLTIP;
  return [...lines.slice(0, MOST_IN_TOOLTIP), ...(rest > 0 ? [`and ${rest} more`] : [])].join('\n');
}

function Countdown({ line }: { line: Line }): ReactElement | string {
  const { timers = [], nowMs = 0 } = use(FrameContext);
  const running = timers.find(
    (timer) =>
      'state' in timer && line.transitions.some((one) => one.source.id === timer.state && delayOf(one) === timer.delay),
  );
  if (running === undefined) return line.text;
  return <tspan className="gloam-countdown">{withCountdown(line.text, formatCountdown(running.dueMs - nowMs))}</tspan>;
}

export function CaptionLines({ lines, x, y, taken }: Point & { lines: readonly Line[]; taken: Taken }): ReactElement[] {
  return lines.map((line, index) => {
    const baseline = y + index * LINE_PX + 11.5;
    const isTaken = line.transitions.some((transition) => taken.includes(transition));
    return (
      <text key={baseline} className="gloam-caption" x={x} y={baseline} data-taken={isTaken}>
        {line.transitions.length > 0 && <title>{tooltipOf(line.transitions)}</title>}
        {line.timed ? <Countdown line={line} /> : line.text}
        {line.aside && <tspan className="gloam-aside">{line.text ? ` ${line.aside}` : line.aside}</tspan>}
      </text>
    );
  });
}
