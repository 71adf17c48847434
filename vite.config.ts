import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('demo'),
  base: './',
  plugins: [react()],
  // The demo and the tests import the public entry points by name, and get their source.
  resolve: {
    alias: [
      { find: /^gloam$/, replacement: here('entries/gloam.ts') },
      { find: /^gloam\/(\w+)$/, replacement: `${here('entries')}/$1.ts` },
    ],
  },
  server: { host: '127.0.0.1' },
  build: { outDir: here('dist/demo'), emptyOutDir: true },
  test: {
    root: here('.'),
    include: ['test/**/*.test.{ts,tsx}'],
    globalSetup: 'test/support/run-folder.ts',
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
