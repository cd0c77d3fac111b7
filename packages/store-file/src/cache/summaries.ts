import type { StoreCall } from "@contextfold/core";
import { asString } from "@contextfold/core/adapter";
import { pathOfKey } from "../disk/paths.ts";
import { publish } from "../disk/publish.ts";
import type { Cache } from "./checkpoints.ts";
import { FAULTS, markUsed, seal, unseal } from "./envelope.ts";

export async function getSummary(
  { paths, maxAgeMs }: Cache,
  key: string,
  call: StoreCall | undefined,
): Promise<string | undefined> {
  const path = `${pathOfKey(paths.summaries, key)}.json`;
  const opened = await unseal(path, key, maxAgeMs);
  if (typeof opened === "object") {
    await markUsed(path);
    return asString(opened.value);
  }
  if (opened !== "absent")
    call?.warn("summary-ignored", `A summary file ${FAULTS[opened]}, and was ignored.`);
  return undefined;
}

export async function setSummary(
  { paths, maxAgeMs, sweeper }: Cache,
  key: string,
  summary: string,
  call: StoreCall | undefined,
): Promise<void> {
  const path = `${pathOfKey(paths.summaries, key)}.json`;
  if ((await unseal(path, key, maxAgeMs)) === "newer") return;
  const text = seal(key, summary);
  await publish(paths, path, text);
  await sweeper.afterWrite(Buffer.byteLength(text), call);
}
