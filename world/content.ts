import { GloamError, type Issue, issuesError } from '../core/errors.js';
import { cloneJson, deepFreeze, isRecord, sameJson } from '../core/json.js';
import { memoize } from '../core/memo.js';
import { type Content, contentSchema, contentSections } from '../systems/content.js';
import { changesFrom, mergeOver } from '../systems/merge.js';
import { checkSchema, type Report } from '../systems/schema.js';

type Changes<T> = T extends readonly (infer Item)[]
  ? readonly Changes<Item>[]
  : T extends { readonly type: string }
    ? T
    : T extends object
      ? { readonly [Key in keyof T]?: Changes<T[Key]> }
      : T;

/** Content as a game writes it: only what differs from the defaults. */
export type ContentInput = Changes<Content>;

/** Merges `changes` over `base`, and returns the whole content or every fault in it. */
export function resolveContent(base: object, changes: object): { content: Content } | { issues: Issue[] } {
  const issues: Issue[] = [];
  const report: Report = (path, message) => issues.push({ path, message });
  let merged = mergeOver(base, changes) as Record<string, unknown>;
  for (const section of contentSections) merged = section.expand?.(merged, report) ?? merged;
  const checked = checkSchema(contentSchema, merged);
  if ('issues' in checked) return { issues: [...issues, ...checked.issues] };
  const content = cloneJson(checked.data, 'Content');
  for (const section of contentSections) section.check?.(content, report);
  return issues.length > 0 ? { issues } : { content };
}

function resolveOrThrow(base: object, changes: object): Content {
  const result = resolveContent(base, changes);
  if ('issues' in result) throw issuesError('invalid-content', result.issues);
  return result.content;
}

const stockContent = memoize((sections: typeof contentSections) =>
  deepFreeze(resolveOrThrow(Object.assign({}, ...sections.map(({ defaults }) => defaults)), {})),
);

export const defaultContent = (): Content => stockContent(contentSections);

/** Whole content that has passed, so that a world given it need not check it again. */
const defined = new WeakSet<object>();

/** Checks content and merges it over the defaults. Throws `invalid-content` with every fault in `issues`. */
export function defineContent(input: ContentInput = {}): Content {
  if (!isRecord(input)) throw new GloamError('invalid-content', 'Content must be an object of settings.');
  const stock = defaultContent();
  if (input === stock || defined.has(input)) return input as Content;
  if (Object.keys(input).length === 0) return stock;
  const content: Record<string, unknown> = resolveOrThrow(stock, plain(input));
  // Untouched sections stay the stock objects, which are already compiled.
  for (const [key, section] of Object.entries(stock)) if (sameJson(content[key], section)) content[key] = section;
  defined.add(deepFreeze(content));
  return content as Content;
}

function plain(input: object): object {
  try {
    return cloneJson(input, 'Content');
  } catch (error) {
    throw new GloamError('invalid-content', (error as GloamError).message);
  }
}

/** What a save or a recording keeps: only what differs from the defaults. */
export const contentChanges = memoize(
  (content: Content) => (changesFrom(defaultContent(), content) ?? {}) as ContentInput,
);
