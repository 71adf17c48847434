/** Tags are hierarchical: `Action.Weapon` covers itself and `Action.Weapon.Fire`, but not `Action.Weaponry`. */
export function covers(parent: string, tag: string): boolean {
  return tag.startsWith(parent) && (tag.length === parent.length || tag[parent.length] === '.');
}
