import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashJson } from '../../core/hash.js';
import { cloneJson } from '../../core/json.js';
import { arcCosDegrees, cosDegrees, exp, sinDegrees } from '../../core/maths.js';
import { nearestName } from '../../core/names.js';
import { randomFrom, seedRandom } from '../../core/random.js';
import { VERSION } from '../../core/version.js';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 500 });

describe('exact maths', () => {
  it('agrees with the engine’s own to twelve places', () => {
    holds(fc.double({ min: -1000, max: 1000, noNaN: true }), (degrees) => {
      expect(sinDegrees(degrees)).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 12);
      expect(cosDegrees(degrees)).toBeCloseTo(Math.cos((degrees * Math.PI) / 180), 12);
      expect(exp(degrees / 50) / Math.exp(degrees / 50)).toBeCloseTo(1, 12);
    });
  });

  it('is exact at right angles, and inverts the cosine', () => {
    expect([0, 90, 180].map(cosDegrees)).toEqual([1, 0, -1]);
    for (const degrees of [1, 45, 120, 179]) expect(arcCosDegrees(cosDegrees(degrees))).toBeCloseTo(degrees, 5);
  });
});

describe('random streams', () => {
  it('start unlike each other for neighbouring seeds', () => {
    const tenths = new Array(10).fill(0);
    for (let seed = 0; seed < 5000; seed++) tenths[Math.floor(randomFrom(seedRandom(seed, 'a')).next() * 10)]++;
    for (const count of tenths) expect(Math.abs(count - 500)).toBeLessThan(75);
  });

  it('draw by weight, and never an item with none', () => {
    const random = randomFrom(seedRandom(1, 'a'));
    const draws = Array.from({ length: 4000 }, () => random.weighted([0, 1, 3], (weight) => weight));
    expect(draws).not.toContain(0);
    expect(draws.filter((weight) => weight === 3).length / 4000).toBeCloseTo(0.75, 1);
    expect(random.weighted([0], (weight) => weight)).toBeUndefined();
  });
});

describe('the hash', () => {
  it('survives JSON and ignores the order of keys', () => {
    holds(fc.jsonValue(), (value) => void expect(hashJson(JSON.parse(JSON.stringify(value)))).toBe(hashJson(value)));
    expect(hashJson({ a: 1, b: { c: 2, d: 3 } })).toBe(hashJson({ b: { d: 3, c: 2 }, a: 1 }));
  });

  it('tells near things apart', () => {
    const values = [
      null,
      0,
      '',
      '0',
      false,
      [],
      {},
      [[]],
      [1, 2],
      [2, 1],
      { a: 1, b: 2 },
      { a: 2, b: 1 },
      0.1 + 0.2,
      0.3,
      ['a', 'b'],
      ['ab'],
    ];
    for (let n = 1; n < 20_000; n++) values.push({ x: n % 100, z: Math.floor(n / 100) });
    expect(new Set(values.map(hashJson)).size).toBe(values.length);
  });
});

it('refuses what JSON would not bring back, by its path', () => {
  const circle = { next: null };
  circle.next = circle;
  expect(() => cloneJson({ a: [1, { b: Number.NaN }] })).toThrow('a[1].b is NaN');
  expect(() => cloneJson({ seen: new Set() })).toThrow('seen is a Set');
  expect(() => cloneJson(circle)).toThrow('circular');
});

it('suggests a near name and no far one', () => {
  expect(nearestName('rnage', ['halfAngle', 'range'])).toBe('range');
  expect(nearestName('Reload', ['Idle', 'Reloading'])).toBe('Reloading');
  expect(nearestName('banana', ['halfAngle', 'range'])).toBeUndefined();
});

it('knows the package’s version', () => {
  expect(VERSION).toBe(JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version);
});
