import { BaseSequencer, type TestSpecification } from 'vitest/node';

/**
 * With no earlier run to go by, Vitest starts the longest files first. These are short and slow, and one that started
 * late would leave the other workers idle at the end.
 */
const SLOWEST = [
  'package/install',
  'tools/simulation/director',
  'engine/systems/agents/sleep-random',
  'engine/systems/civilians/soak',
  'tools/check/stock',
  'tools/inspector/inspector-page',
  'engine/systems/director/long-runs',
  'engine/world/content-files/limits',
  'package/contents',
  'package/elsewhere',
  'docs',
];

function rankOf({ moduleId, project }: TestSpecification): number {
  // Workers are reused only while the project stays the same, so the isolated files keep their place at the front.
  if (project.config.isolate) return -1;
  const rank = SLOWEST.findIndex((name) => moduleId.endsWith(`/test/${name}.test.ts`));
  return rank < 0 ? SLOWEST.length : rank;
}

export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}
