// Every ts and tsx block of the manual is a whole module: it is type-checked, then run.
// A line that ends in `// => value` is also checked. A block that opens with `// name.ts` can be imported by later ones.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';

const root = resolve(import.meta.dirname, '..');
const scratch = join(root, `.snippets-${process.pid}`);
const manual = readdirSync(join(root, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
const pages = ['README.md', ...manual.map((name) => join('docs', name))]
  .filter((page) => page.includes(process.env.DOC_PAGE ?? '') && existsSync(join(root, page)))
  .map((page) => ({ page, text: readFileSync(join(root, page), 'utf8') }));

const withChecks = (code) =>
  `import { expect as expectShown } from 'vitest';${code.replace(/^(\s*)(.+); +\/\/ => (.+)$/gm, '$1expectShown($2).toEqual($3);')}`;

const snippets = pages.flatMap(({ page, text }) =>
  [...text.matchAll(/^```(tsx?)\n(.*?)^```$/gms)].map(({ 1: language, 2: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    const name = /^\/\/ ([\w.-]+\.tsx?)\n/.exec(code)?.[1] ?? `line-${line}.${language}`;
    return { title: `${page}:${line}`, code, file: join(scratch, page.replaceAll(/[\\/]/g, '-'), name) };
  }),
);

for (const { file, code } of snippets) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, withChecks(code));
}
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe('the manual', () => {
  it('has code that compiles under strict TypeScript', () => {
    expect(snippets.length).toBeGreaterThan(0);
    writeFileSync(
      join(scratch, 'tsconfig.json'),
      JSON.stringify({ extends: '../tsconfig.json', include: ['**/*'], exclude: [] }),
    );
    const { status, stdout } = spawnSync(`npx --no-install tsc -p "${scratch}"`, {
      cwd: root,
      encoding: 'utf8',
      shell: true,
    });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  });

  it('links only to files and headings that exist', () => {
    const slug = (heading) =>
      heading
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .trim()
        .replaceAll(' ', '-');
    const anchorsOf = (file) =>
      readFileSync(file, 'utf8')
        .match(/(?<=^#+ ).*/gm)
        .map(slug);
    const broken = pages.flatMap(({ page, text }) =>
      [...text.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g)].flatMap(([link, target, anchor]) => {
        const file = join(root, target ? join(dirname(page), target) : page);
        return existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)) ? [] : [`${page} ${link}`];
      }),
    );
    expect(broken).toEqual([]);
  });

  for (const { title, code, file } of snippets) {
    // A block that is itself a test has to be loaded while tests are being collected.
    if (/^(it|test|describe)\(/m.test(code)) describe(title, async () => void (await import(file)));
    else it(`runs ${title}`, async () => void (await import(file)));
  }
});
