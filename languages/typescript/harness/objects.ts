// The objects, other than nodes, that LeetCode hands to some solutions.
import type { ObjectName } from "../../value-type.ts";

export class NestedInteger {
  private value: number | NestedInteger[];

  constructor(value?: number | NestedInteger[]) {
    this.value = value ?? [];
  }

  isInteger(): boolean {
    return !Array.isArray(this.value);
  }

  getInteger(): number | null {
    return Array.isArray(this.value) ? null : this.value;
  }

  setInteger(value: number): void {
    this.value = value;
  }

  add(item: NestedInteger): void {
    if (Array.isArray(this.value)) this.value.push(item);
    else this.value = [item];
  }

  getList(): NestedInteger[] {
    return Array.isArray(this.value) ? this.value : [];
  }

  toJSON(): unknown {
    return this.value;
  }
}

function nested(printed: unknown): NestedInteger {
  return new NestedInteger(Array.isArray(printed) ? printed.map(nested) : Number(printed));
}

export function buildObject(name: ObjectName, printed: unknown): unknown {
  if (name === "NestedInteger") return nested(printed);
  const items = printed as unknown[];
  let position = 0;
  switch (name) {
    case "Employee":
      return { id: items[0], importance: items[1], subordinates: items[2] };
    case "Iterator":
      return { hasNext: () => position < items.length, next: () => items[position++] };
    case "MountainArray":
      return { get: (index: number) => items[index], length: () => items.length };
  }
}
