import { readdirSync, readFileSync } from 'node:fs';

export interface EntryPoint {
  /** As it is imported. */
  readonly name: string;
  readonly values: readonly string[];
  readonly types: readonly string[];
}

const folder = new URL('../entries/', import.meta.url);

/** An entry file holds nothing but named re-exports, so that nothing can be exported by accident. */
function read(file: string): EntryPoint {
  const values: string[] = [];
  const types: string[] = [];
  const rest = readFileSync(new URL(file, folder), 'utf8').replaceAll(
    /export (type )?\{([^}]*)\} from '[^']+';/g,
    (_, allTypes: string | undefined, list: string) => {
      for (const words of list.split(',').map((item) => item.trim().split(/\s+/))) {
        if (words[0] !== '') (allTypes || words[0] === 'type' ? types : values).push(words.at(-1) as string);
      }
      return '';
    },
  );
  if (/^\s*export\b/m.test(rest)) throw new Error(`entries/${file} has an export that is not a named re-export.`);
  return {
    name: file === 'gloam.ts' ? 'gloam' : `gloam/${file.replace(/\.ts$/, '')}`,
    values: values.sort(),
    types: types.sort(),
  };
}

export function entryPoints(): EntryPoint[] {
  return readdirSync(folder)
    .map(read)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
