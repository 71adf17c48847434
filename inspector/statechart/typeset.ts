// Sizes the text of a chart, so that the layout leaves room for all of it.
import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { memoize } from '../../core/memo.js';
import type { Caption, Link, Plan } from './plan.js';
import { clip } from './preview.js';
import { delayOf } from './wording.js';

/** These three share their metrics, so an exported chart fits its boxes on another computer too. */
export const CHART_FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif';
export const NAME_PX = 13;
export const TEXT_PX = 11.5;
export const LINE_PX = 15;
export const MARK_PX = 16;

const LABEL_WIDTH = 150;
const NOTE_WIDTH = 210;
const ROOT_NOTE_WIDTH = 420;
const MOST_CAPTIONS = 8;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Line extends Caption {
  /** Whether it opens an `after` caption, and so has room for the countdown. */
  readonly timed: boolean;
}

export interface Block extends Size {
  readonly lines: readonly Line[];
}

/** The top of a state's box: its name, then its notes. */
export interface Header extends Size {
  readonly name: string;
  /** From the left of the box to the name. */
  readonly indent: number;
  readonly nameHeight: number;
  readonly badge: string;
  readonly marks: readonly string[];
  readonly notes: Block;
}

const rulerOf = memoize((scope: typeof globalThis) => ({
  context: 'OffscreenCanvas' in scope ? new OffscreenCanvas(1, 1).getContext('2d') : null,
}));

function widthOf(text: string, px = TEXT_PX, weight = 'normal'): number {
  const { context } = rulerOf(globalThis);
  if (context === null) return Math.ceil(text.length * px * 0.56);
  context.font = `${weight} ${px}px ${CHART_FONT}`;
  return Math.ceil(context.measureText(text).width);
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of clip(text, 140).split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(clip(word, 48));
  }
  return lines;
}

const isTimed = ([transition]: readonly AnyTransitionDefinition[]): boolean =>
  transition !== undefined && delayOf(transition) !== undefined;

function linesOf({ text, aside, transitions }: Caption, width: number): Line[] {
  const parts =
    widthOf(`${text} ${aside}`) <= width
      ? [{ text, aside }]
      : [
          ...wrap(text, width).map((line) => ({ text: line, aside: '' })),
          ...wrap(aside, width).map((line) => ({ text: '', aside: line })),
        ];
  const timedAt = isTimed(transitions) ? parts.findIndex((part) => /\bafter\b/.test(part.text)) : -1;
  return parts.map((part, index) => ({ ...part, transitions, timed: index === timedAt }));
}

/** `after 2 s` reads `1.4 s of 2 s` while it runs. */
export const withCountdown = (text: string, left: string): string =>
  text.replace(/\bafter\b(?!.*\bafter\b)/, `${left} of`);

function blockOf(captions: readonly Caption[], width: number, most: number): Block {
  const rest = captions.length > most ? captions.slice(most - 1) : [];
  const more = { text: '', aside: `and ${rest.length} more`, transitions: rest.flatMap((one) => one.transitions) };
  const shown = rest.length > 0 ? [...captions.slice(0, most - 1), more] : captions;
  const lines = shown.flatMap((caption) => linesOf(caption, width));
  const widths = lines.map(({ text, aside, timed }) =>
    widthOf(`${timed ? withCountdown(text, '88.8 s') : text} ${aside}`.trim()),
  );
  return { lines, width: Math.max(0, ...widths), height: lines.length * LINE_PX };
}

export function labelOf({ captions }: Link, { detail }: Plan): Block | undefined {
  if (detail === 'bare') return undefined;
  const { lines, width, height } = blockOf(captions, LABEL_WIDTH, detail === 'full' ? MOST_CAPTIONS : 2);
  return { lines, width: width + (detail === 'full' ? 12 : 6), height: height + (detail === 'full' ? 5 : 1) };
}

function badgeOf(node: AnyStateNode, { folded, detail }: Plan): string {
  if (node.type === 'history') return node.history === 'deep' ? 'H*' : 'H';
  if (folded.has(node.id)) return `+${Object.keys(node.states).length}`;
  return node.type === 'parallel' && detail === 'full' ? 'parallel' : '';
}

export function headerOf(node: AnyStateNode, plan: Plan): Header {
  const full = plan.detail === 'full';
  const isRoot = node.parent === undefined;
  const isGroup = Object.keys(node.states).length > 0;
  const notes = blockOf(plan.notes.get(node) ?? [], isRoot ? ROOT_NOTE_WIDTH : NOTE_WIDTH, MOST_CAPTIONS);
  const name = clip(node.key, full ? 48 : 24);
  const badge = badgeOf(node, plan);
  const marks = plan.marks.get(node) ?? [];
  const margin = full ? 10 : 6;
  const indent = margin + (full && isGroup && !isRoot ? 14 : 0);
  const extras = (badge ? widthOf(badge) + margin : 0) + (marks.length > 0 ? marks.length * MARK_PX + 4 : 0);
  const nameHeight = full ? 30 : isRoot && isGroup ? 0 : 21;
  const width = Math.max(indent + widthOf(name, NAME_PX, 'bold') + extras, margin + notes.width) + margin;
  const height = nameHeight + (notes.height > 0 ? notes.height + 5 : 0);
  return { name, indent, nameHeight, badge, marks, notes, width, height };
}
