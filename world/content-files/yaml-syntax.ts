import { Composer, type CST, type Document, isScalar, Lexer, Parser, type YAMLError } from 'yaml';
import { LIMITS } from '../../core/limits.js';
import { report, type Source, tooDeep, tooMany } from './written.js';

/** A plainly written value takes no more tokens than this, with its key, its indent and a comment. */
const TOKENS_PER_VALUE = 10;

/** Composing is recursive, and its tree is large, so depth and size are watched while the tokens come. */
function* tokensOf(source: Source): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of new Lexer().lex(source.text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.contentDepth + 2) throw tooDeep(source, parser.offset);
    if (++count > LIMITS.contentValues * TOKENS_PER_VALUE) throw tooMany(source, parser.offset);
  }
  yield* parser.end();
}

function describe({ code, message }: YAMLError): string {
  if (code === 'TAB_AS_INDENT') return 'YAML cannot be indented with tabs: use spaces.';
  if (code === 'TAG_RESOLVE_FAILED')
    return 'In YAML a value that starts with ! is a tag, and content uses none. Put it in quotes.';
  const advice =
    code === 'BLOCK_AS_IMPLICIT_KEY' ? ' Check the indentation, and put text that holds ": " in quotes.' : '';
  return `The YAML is broken: ${message.slice(0, 120).replace(/\.$/, '')}.${advice}`;
}

const isBlank = ({ contents }: Document) =>
  contents === null || (isScalar(contents) && contents.source === '' && contents.value === null);

/** The one document of a file: null if it is blank, and undefined, with the faults reported, if it cannot be read. */
export function composeYaml(source: Source): Document.Parsed | null | undefined {
  // The library's own search for duplicate keys is quadratic.
  const composer = new Composer({ schema: 'core', uniqueKeys: false, merge: false, resolveKnownTags: false });
  const compose = composer.compose(tokensOf(source), true, source.text.length);
  let found: Document.Parsed | null = null;
  for (const document of compose) {
    const faults = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    const lines = new Set<number>();
    for (const fault of faults) {
      const { line } = source.placeOf(fault.pos[0]);
      if (!lines.has(line)) report(source, fault.pos[0], [], describe(fault));
      lines.add(line);
    }
    if (faults.length > 0) return undefined;
    if (isBlank(document)) continue;
    if (found)
      return void report(
        source,
        document.range[0],
        [],
        'A second YAML document starts here. Remove the "---", or use two files.',
      );
    found = document;
  }
  return found;
}
