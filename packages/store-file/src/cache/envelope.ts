import { hash } from "node:crypto";
import { lutimes } from "node:fs/promises";
import { isRecord } from "@contextfold/core/adapter";
import { failure } from "../disk/failure.ts";
import { MEBIBYTE, parseJson, readSmall } from "../disk/read.ts";

const VERSION = 1;
const MAX_MEBIBYTES = 64;

export type Opened = { value: unknown } | "absent" | "damaged" | "newer";

export const FAULTS = { damaged: "is damaged", newer: "is in the format of a newer release" } as const;

/** The file for a checkpoint or a summary. Its key exposes a swapped file, and its checksum a damaged one. */
export function seal(key: string, value: unknown): string {
  const json = JSON.stringify(value);
  const text = `{"version":${VERSION},"key":"${key}","sha256":"${hash("sha256", json)}","value":${json}}\n`;
  if (Buffer.byteLength(text) > MAX_MEBIBYTES * MEBIBYTE)
    throw failure(`The file store takes no checkpoint or summary above ${MAX_MEBIBYTES} MiB.`);
  return text;
}

/** A file past its age is absent, whether or not a clean-up has come by. */
export async function unseal(path: string, key: string, maxAgeMs: number): Promise<Opened> {
  const file = await readSmall(path, MAX_MEBIBYTES * MEBIBYTE);
  if (!file) return "absent";
  const envelope = parseJson(file.text);
  if (isRecord(envelope) && Number(envelope.version) > VERSION) return "newer";
  if (Date.now() - file.usedAt > maxAgeMs) return "absent";
  if (!isRecord(envelope) || envelope.version !== VERSION || envelope.key !== key) return "damaged";
  const { value, sha256 } = envelope;
  return sha256 === hash("sha256", JSON.stringify(value) ?? "") ? { value } : "damaged";
}

/** Restarts a file's age. A store that is read-only still answers. */
export async function markUsed(path: string): Promise<void> {
  const now = new Date();
  await lutimes(path, now, now).catch(() => {});
}
