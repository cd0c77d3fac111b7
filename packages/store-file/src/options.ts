import { checkOptions, invalidOption, isRecord, rules } from "@contextfold/core/adapter";

export interface FileStoreOptions {
  /** The store's folder. It is made on the first write. */
  dir: string;
  /** Checkpoints and summaries that go unused for this long are removed. Default: no limit. */
  maxAgeMs?: number | undefined;
  /** The bound on checkpoints and summaries together. The least recently used go first. Default: 1 GiB. */
  maxBytes?: number | undefined;
  /** Keeps every conversation, in a folder of its own, until it is deleted on request. Default: `false`. */
  archive?: boolean | ArchiveOptions | undefined;
}

export interface ArchiveOptions {
  /** Tells the model, in the compacted view, where its state and transcript are. Default: `false`. */
  note?: boolean | undefined;
  /** The size at which a log goes on in a new file. Default: 16 MiB. */
  segmentBytes?: number | undefined;
}

type Rules = Parameters<typeof checkOptions>[1];

const flag = rules.oneOf(true, false);
export const limit: Rules[string] = {
  allowed: "a number above 0",
  accepts: (value) => typeof value === "number" && value > 0,
};

export const STORE_RULES: Rules = {
  maxAgeMs: limit,
  maxBytes: limit,
  archive: rules.either(flag, rules.group({ note: flag, segmentBytes: limit })),
};

export function checkDirAnd(others: Rules, options: { dir: string }): void {
  const allowed = "the path of a folder";
  if (!isRecord(options)) throw invalidOption("options", options, "{ dir }");
  if (options.dir === undefined) throw invalidOption("dir", undefined, allowed);
  const accepts = (value: unknown): boolean => rules.text.accepts(value) && !String(value).includes("\0");
  checkOptions(options, { dir: { allowed, accepts }, ...others });
}
