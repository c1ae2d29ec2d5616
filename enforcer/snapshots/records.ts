// Pins and recovery points: small files that name the snapshots which clean-up must spare.
import { createHash, randomBytes } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { z } from "zod";
import { namesIn, unlessMissing } from "../disk.ts";
import type { Repository } from "./repository.ts";

const pinSchema = z.object({ name: z.string(), snapshot: z.string() });
const pointSchema = z.object({
  id: z.string().regex(/^[0-9a-f]+$/),
  order: z.int(),
  time: z.string(),
  reason: z.string(),
  paths: z.array(z.string()),
  snapshot: z.string(),
  /** Clean-up never removes it. */
  lasting: z.boolean().optional(),
});
export type Pin = z.infer<typeof pinSchema>;
export type StoredPoint = z.infer<typeof pointSchema>;

export function readPins(repository: Repository): Pin[] {
  return readAll(repository, "pins", pinSchema);
}

export function writePin(repository: Repository, pin: Pin): void {
  repository.writeFile(pinFile(pin), JSON.stringify(pin));
}

export function removePin(repository: Repository, pin: Pin): void {
  rmSync(repository.path(pinFile(pin)), { force: true });
}

/** Newest first. */
export function readPoints(repository: Repository): StoredPoint[] {
  return readAll(repository, "recovery", pointSchema).sort((a, b) => b.order - a.order);
}

export function writePoint(repository: Repository, point: Omit<StoredPoint, "id" | "order" | "time">): string {
  const id = randomBytes(5).toString("hex");
  const order = (readPoints(repository)[0]?.order ?? 0) + 1;
  savePoint(repository, { id, order, time: new Date().toISOString(), ...point });
  return id;
}

export function savePoint(repository: Repository, point: StoredPoint): void {
  repository.writeFile(`recovery/${point.id}`, JSON.stringify(point));
}

export function removePoint(repository: Repository, point: StoredPoint): void {
  rmSync(repository.path("recovery", point.id), { force: true });
}

function pinFile({ name }: Pin): string {
  return `pins/${createHash("sha256").update(name).digest("hex")}`;
}

function readAll<T>(repository: Repository, folder: string, schema: z.ZodType<T>): T[] {
  return namesIn(repository.path(folder)).flatMap((name) => {
    const text = unlessMissing(() => readFileSync(repository.path(folder, name), "utf8"));
    // A power cut can leave a record empty, and that must not take the others with it.
    return text ? [schema.parse(JSON.parse(text))] : [];
  });
}
