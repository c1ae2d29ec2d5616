/** In other languages LeetCode's function is a method of such a class, and people carry the habit over. */
export const HOLDER_CLASSES = ["Solution", "Codec"];

/** The method as a plain function. Each call gets a new object, as on LeetCode. */
export function heldFunction(holders: unknown[], name: string): ((...args: unknown[]) => unknown) | undefined {
  for (const holder of holders) {
    if (typeof holder !== "function") continue;
    const isStatic = Object.hasOwn(holder, name) && typeof Reflect.get(holder, name) === "function";
    if (isStatic) return Reflect.get(holder, name).bind(holder);
    // An arrow function is a field of each object, and not of the prototype.
    const method = holder.prototype?.[name] ?? (holder.length === 0 && Reflect.construct(holder, [])[name]);
    if (typeof method === "function") {
      return (...args) => Reflect.construct(holder, [])[name](...args);
    }
  }
  return undefined;
}
