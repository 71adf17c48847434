import { checkId } from '../../core/arguments.js';
import { GloamError } from '../../core/errors.js';
import type { BodyInfo } from '../../core/host.js';
import { lookUp } from '../../core/names.js';
import { copy } from '../../core/vector.js';
import type { Body } from '../space/space.js';
import type { KernelState } from './state.js';
import type { BodyKind } from './system.js';

/** A copy of what a host or a game's own code may know of a body. */
export const bodyInfo = ({ id, kind, archetype, position, facing }: BodyInfo): BodyInfo => ({
  id,
  kind,
  archetype,
  position: copy(position),
  facing: copy(facing),
});

const listIn = (state: KernelState, { list }: BodyKind) =>
  lookUp(state as object as Record<string, Body[]>, list) as Body[];

/** Gives loaded bodies one shape, which V8 reads faster. A literal that began with a spread would give each its own. */
const withAllFields = ({ unsetFields }: BodyKind, body: Body): Body => ({
  id: body.id,
  ...unsetFields,
  ...(body as Omit<Body, 'id'>),
});

/** The state's lists of bodies, one for each kind, with an index by id. */
export class Bodies {
  private readonly byId = new Map<string, Body>();

  constructor(
    private readonly state: KernelState,
    private readonly kinds: readonly BodyKind[],
  ) {
    for (const kind of kinds)
      Object.assign(state, { [kind.list]: listIn(state, kind).map((body) => withAllFields(kind, body)) });
    this.index();
  }

  /** In order of serial. */
  all(): Body[] {
    return this.kinds.flatMap((kind) => listIn(this.state, kind)).sort((a, b) => a.serial - b.serial);
  }

  find(id: string): Body | undefined {
    return this.byId.get(id);
  }

  kindOf(body: Body): BodyKind {
    return this.kinds.find(({ kind }) => kind === body.kind) as BodyKind;
  }

  checkFree(id: string): void {
    const holder = this.byId.get(checkId(id, 'An id'));
    if (holder !== undefined)
      throw new GloamError('duplicate-id', `The id "${id}" already belongs to ${this.kindOf(holder).noun}.`);
  }

  add(body: Body): void {
    this.byId.set(body.id, body);
    listIn(this.state, this.kindOf(body)).push(body);
  }

  remove(body: Body): void {
    const list = listIn(this.state, this.kindOf(body));
    list.splice(list.lastIndexOf(body), 1);
    this.byId.delete(body.id);
  }

  /**
   * Overwrites the whole state with another. A body stays the same object, so that its handles stay good. `absent`
   * finds those that have left this state.
   */
  adopt(other: KernelState, absent: (serial: number) => Body | undefined): void {
    const keep = (body: Body): Body => {
      const old = absent(body.serial) ?? this.byId.get(body.id);
      if (old?.serial !== body.serial || old.kind !== body.kind) return withAllFields(this.kindOf(body), body);
      // Not deleted, since V8 would then keep the body as a slow hash table for good.
      for (const key in old) if (!(key in body)) Reflect.set(old, key, undefined);
      return Object.assign(old, body);
    };
    const lists = this.kinds.map((kind) => [kind.list, listIn(other, kind).map(keep)]);
    Object.assign(this.state, other, Object.fromEntries(lists));
    this.index();
  }

  private index(): void {
    this.byId.clear();
    for (const body of this.all()) this.byId.set(body.id, body);
  }
}
