// The place, the shape and the custom properties of one marker.
import { rotateY } from '../../core/maths.js';
import { lookUp, suggestion } from '../../core/names.js';
import { ATMOSPHERES, type AtmosphereName } from '../../core/places.js';
import { foldName } from '../../core/text.js';
import type { Box, Vec3 } from '../../core/vector.js';
import { fault } from './fault.js';
import { flagOf, numberOf, show, textOf } from './fields.js';
import { boundsOf, type Grid, outlineOf } from './geometry.js';
import { type MapObject, type Point, propertyOf } from './objects.js';

/** A map is flat, so its boxes reach far above and below the floor, with their centres on it. */
const HALF_HEIGHT = 100;
const COMPASS = { east: 0, right: 0, south: 90, down: 90, west: 180, left: 180, north: 270, up: 270 };

/** Adding zero turns -0, which JSON cannot hold, into 0. */
export const onFloor = ({ x, y }: Point): Vec3 => ({ x: x + 0, y: 0, z: y + 0 });

export function positionOf(object: MapObject, grid: Grid): Vec3 {
  const { left, top, right, bottom } = boundsOf(outlineOf(object, grid));
  return onFloor({ x: (left + right) / 2, y: (top + bottom) / 2 });
}

/** The upright box round an object. Where it has no thickness it takes that of the cell it is in. */
export function boxOf(object: MapObject, grid: Grid): Box {
  const { left, top, right, bottom } = boundsOf(outlineOf(object, grid));
  const span = (low: number, high: number) => (low < high ? [low, high] : [Math.floor(low), Math.floor(low) + 1]);
  const [minX = 0, maxX = 0, minZ = 0, maxZ = 0] = [...span(left, right), ...span(top, bottom)];
  return { min: { x: minX + 0, y: -HALF_HEIGHT, z: minZ + 0 }, max: { x: maxX + 0, y: HALF_HEIGHT, z: maxZ + 0 } };
}

export const describe = (object: MapObject, name: string): string => `The property "${name}" of ${object.label}`;

/** Tiled leaves a property that was added but not filled in as empty text. */
export function settingOf(object: MapObject, name: string): unknown {
  const value = propertyOf(object, foldName(name));
  return value === '' || value === null ? undefined : value;
}

export function textSetting(object: MapObject, name: string): string | undefined {
  return textOf(settingOf(object, name), describe(object, name)).trim() || undefined;
}

export function numberSetting(object: MapObject, name: string, min = -Infinity, max = Infinity): number | undefined {
  if (settingOf(object, name) === undefined) return undefined;
  const value = numberOf(settingOf(object, name), describe(object, name));
  if (value >= min && value <= max) return value + 0;
  throw fault(
    `${describe(object, name)} must be ${max < Infinity ? `from ${min} to ${max}` : `${min} or more`}, not ${value}.`,
  );
}

export function flagSetting(object: MapObject, name: string, fallback: boolean): boolean {
  const value = settingOf(object, name) ?? fallback;
  const flag = flagOf(value);
  if (flag === undefined) throw fault(`${describe(object, name)} must be true or false, not ${show(value)}.`);
  return flag;
}

export function atmosphereSetting(object: MapObject, name: string): AtmosphereName | undefined {
  const text = textSetting(object, name);
  const atmosphere = ATMOSPHERES.find((known) => known === text?.toLowerCase());
  if (text === undefined || atmosphere) return atmosphere;
  throw fault(`${describe(object, name)} cannot be ${show(text)}.${suggestion(text, ATMOSPHERES)}`);
}

export function facingOf(object: MapObject): Vec3 | undefined {
  const word = textSetting(object, 'facing')?.toLowerCase() ?? '';
  if (/^\p{L}/u.test(word) && lookUp(COMPASS, word) === undefined)
    throw fault(
      `${describe(object, 'facing')} must be degrees or a direction, not ${show(word)}.${suggestion(word, Object.keys(COMPASS))}`,
    );
  const degrees = lookUp(COMPASS, word) ?? numberSetting(object, 'facing') ?? (object.rotation || undefined);
  if (degrees === undefined) return undefined;
  const { x, z } = rotateY({ x: 1, y: 0, z: 0 }, degrees);
  return onFloor({ x, y: z });
}
