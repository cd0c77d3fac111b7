import type { Role } from "@contextfold/core/adapter";

/** The roles that both APIs know. */
export const MESSAGE_ROLES: ReadonlyMap<unknown, Role> = new Map([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["assistant", "assistant"],
]);

export function roleOf(name: unknown, roles: ReadonlyMap<unknown, Role>): Role {
  const role = roles.get(name);
  if (!role) throw new Error(`role must be one of ${[...roles.keys()].join(", ")}`);
  return role;
}
