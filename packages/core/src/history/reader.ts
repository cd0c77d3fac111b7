import { contentOf, estimateValue, isSealed, toolsLoadedBy } from "../tokens/parts.ts";
import { CompactionError } from "../types/errors.ts";
import type {
  AnyFormat,
  CallOptions,
  Description,
  Envelope,
  Part,
  PartEdits,
  Settings,
  TextOptions,
} from "../types/index.ts";
import { fingerprint, sha256 } from "../util/hash.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";
import { checkOptions, rules } from "../util/options.ts";
import { isRecord, sum } from "../util/values.ts";
import { type Anchor, findAnchors } from "./anchors.ts";
import { Entry } from "./entry.ts";
import { findRecallName } from "./recall-tool.ts";
import type { Redact } from "./redact.ts";
import { isUnchanged, type Snapshot, takeSnapshot } from "./snapshot.ts";

/** One request as it was when the caller passed it in. */
export interface History {
  request: object;
  envelope: Envelope<unknown>;
  reader: Reader;
  entries: readonly Entry[];
  /** `keys[n]` addresses the first `n + 1` items. */
  keys: readonly string[];
  /** The keys under which earlier releases stored this history's checkpoints, if they differ from today's. */
  legacyKeys: readonly string[] | undefined;
  anchors: readonly Anchor[];
  /** The indexes of the system items. */
  systemItems: readonly number[];
  namespace: string | undefined;
  /** The caller's `context`, which is only passed on. */
  context: unknown;
  headers: CallOptions["headers"];
  /** The key of the empty history. It depends on the format and the namespace. */
  root: string;
  /** The key of the whole history. */
  key: string;
  pins: ReadonlySet<number>;
  textOptions: TextOptions;
  /** The index of the latest item with text in the user's role, or -1. */
  lastUserItem: number;
  /** The index of the model's latest item, or -1. The items after it may be temporary messages. */
  lastModelItem: number;
  preambleTokens: number;
  /** The name by which the model knows the recall tool, if the request offers it. */
  recallName: string | undefined;
}

/** Requests with other prices need another reader. One beyond this many is made again when it is needed. */
const MAX_READERS = 16;

/** Returns a function that reads requests. It is synchronous, so later changes to a request have no effect. */
export function createHistoryReader(
  format: AnyFormat,
  settings: Pick<Settings, "namespace" | "pin" | "redact" | "textOptions">,
): (request: unknown, call: CallOptions) => History {
  const readers = new Lru<Reader>(MAX_READERS * MEBIBYTE);
  return (request, call) => {
    checkOptions({ namespace: call.namespace }, { namespace: rules.text });
    let envelope: Envelope<unknown>;
    let preambleTokens: number;
    let prices: Prices;
    try {
      if (!isRecord(request)) throw new Error("it must be an object");
      envelope = format.read(request);
      preambleTokens = sum(envelope.preamble, estimateValue);
      prices = pricesOf(envelope);
    } catch (cause) {
      throw invalidRequest(`The request is not valid for ${format.name}`, cause);
    }

    const priceKey =
      prices.tools.size > 0 ? fingerprint([prices.tariff, [...prices.tools]]) : `${prices.tariff}`;
    const reader = readers.get(priceKey) ?? new Reader(format, prices, settings.redact);
    readers.set(priceKey, reader, MEBIBYTE);
    const namespace = call.namespace ?? settings.namespace(request);
    const root = fingerprint([format.name, namespace]);
    const { entries, keys, legacyKeys, systemItems } = reader.readAll(envelope.items, root);
    return {
      request: { ...request },
      envelope,
      reader,
      entries,
      keys,
      legacyKeys,
      systemItems,
      anchors: findAnchors(entries, keys, root),
      namespace,
      context: call.context,
      headers: call.headers,
      root,
      key: keys.at(-1) ?? root,
      pins: findPins(entries, settings.pin),
      textOptions: settings.textOptions,
      lastUserItem: entries.findLastIndex((entry) => entry.isRequest),
      lastModelItem: entries.findLastIndex((entry) => entry.role === "assistant"),
      preambleTokens,
      recallName: findRecallName([...envelope.preamble, ...(envelope.deferredTools ?? [])]),
    };
  };
}

/** What an item costs beyond what it holds itself. */
interface Prices {
  tariff: string | undefined;
  /** The tokens of each deferred tool, by name. */
  tools: ReadonlyMap<string, number>;
}

function pricesOf({ tariff, deferredTools = [] }: Envelope<unknown>): Prices {
  return { tariff, tools: new Map(deferredTools.map((tool) => [tool.name, estimateValue(tool)])) };
}

/** A deferred tool is read where it is loaded, even if the part only names it. */
function withLoadedTools({ role, parts }: Description, { tools }: Prices): Description {
  const priced = parts.map((part): Part => {
    const tokens = sum(toolsLoadedBy(part), (name) => tools.get(name) ?? 0);
    if (part.type === "opaque" && tokens > part.tokens) return { ...part, tokens };
    return isSealed(part) && tokens > part.sealedTokens ? { ...part, sealedTokens: tokens } : part;
  });
  return { role, parts: priced };
}

/** System items are sent as they are now, so a timestamp in one need not invalidate the checkpoint. */
function nextKey(key: string, { role }: Entry, hash: string): string {
  return sha256(key + (role === "system" ? "system" : hash));
}

function legacyKeysOf(entries: readonly Entry[], root: string): string[] {
  let key = root;
  return entries.map((entry) => {
    key = nextKey(key, entry, entry.legacyHash ?? entry.hash);
    return key;
  });
}

/** Cache markers are left out of an item's hash. A tool's argument or result that is named like one is not. */
function hashItem(
  format: AnyFormat,
  item: unknown,
  { parts }: Description,
): Pick<Entry, "hash" | "legacyHash"> {
  const { cacheMarkers = [] } = format;
  const canonical = format.canonical?.(item) ?? item;
  let hasNamesake = false;
  const hash = fingerprint(canonical, (name, member) => {
    if (!cacheMarkers.includes(name)) return false;
    const json = `"${name}":${JSON.stringify(member)}`;
    const isData = parts.some((part) => part.type !== "text" && contentOf(part).includes(json));
    hasNamesake ||= isData;
    return !isData;
  });
  return {
    hash,
    legacyHash: hasNamesake ? fingerprint(canonical, (name) => cacheMarkers.includes(name)) : undefined,
  };
}

function findPins(entries: readonly Entry[], pin: Settings["pin"]): Set<number> {
  const pins = new Set<number>();
  if (!pin) return pins;
  for (const [index, { item, blocks }] of entries.entries()) {
    // Our own messages cannot be pinned. Records would pile up, since each new one includes the last.
    const isOurs = blocks.length > 0 && blocks.every(Boolean);
    if (pin(item, index) && !isOurs) pins.add(index);
  }
  return pins;
}

function invalidRequest(problem: string, cause: unknown): CompactionError {
  const reason = cause instanceof Error ? cause.message : "it could not be read";
  return new CompactionError("invalid-request", `${problem}: ${reason}.`, { cause });
}

interface Memo {
  entry: Entry;
  snapshot: Snapshot;
  /** The keys of the history without and with this item, when it was last seen. */
  previous: string;
  key: string;
}

/** Turns items into entries, and caches them for as long as the caller holds the items. */
export class Reader {
  readonly format: AnyFormat;
  readonly redact: Redact | undefined;
  readonly #prices: Prices;
  readonly #estimates = new Lru<readonly number[]>(4 * MEBIBYTE);
  readonly #memos = new WeakMap<object, Memo>();
  readonly #edited = new WeakMap<Entry, { edits: PartEdits | undefined; stripped: boolean; entry: Entry }>();
  readonly #messages = new WeakMap<object, Map<string, Entry>>();

  constructor(format: AnyFormat, prices: Prices, redact?: Redact) {
    this.format = format;
    this.redact = redact;
    this.#prices = prices;
  }

  read(item: unknown): Entry {
    return this.#memo(item).entry;
  }

  readAll(
    items: readonly unknown[],
    root: string,
  ): Pick<History, "entries" | "keys" | "legacyKeys" | "systemItems"> {
    const entries: Entry[] = [];
    const keys: string[] = [];
    const systemItems: number[] = [];
    let hasLegacyHash = false;
    let key = root;
    try {
      for (const item of items) {
        const memo = this.#memo(item);
        if (!Object.is(memo.previous, key)) {
          memo.previous = key;
          memo.key = nextKey(key, memo.entry, memo.entry.hash);
        }
        key = memo.key;
        if (memo.entry.role === "system") systemItems.push(entries.length);
        if (memo.entry.legacyHash) hasLegacyHash = true;
        entries.push(memo.entry);
        keys.push(key);
      }
    } catch (cause) {
      throw invalidRequest(`Item ${entries.length} is not valid for ${this.format.name}`, cause);
    }
    return {
      entries,
      keys,
      systemItems,
      legacyKeys: hasLegacyHash ? legacyKeysOf(entries, root) : undefined,
    };
  }

  /** A user message with our own text. A record is long, so it is cached for as long as `owner` lives. */
  message(text: string, owner: object): Entry {
    const cache = this.#messages.get(owner) ?? new Map<string, Entry>();
    const cached = cache.get(text);
    if (cached && this.#isIntact(cached)) return cached;
    const entry = this.read(this.format.message("user", text));
    this.#messages.set(owner, cache.set(text, entry));
    return entry;
  }

  /** The entry after the edits and, if `stripped`, without reasoning. Returns `undefined` if nothing is left of it. */
  edit(entry: Entry, edits: PartEdits | undefined, stripped: boolean): Entry | undefined {
    const cached = this.#edited.get(entry);
    if (cached && cached.edits === edits && cached.stripped === stripped && this.#isIntact(cached.entry))
      return cached.entry;

    let item = edits ? this.format.edit(entry.item, edits) : entry.item;
    if (stripped && item !== undefined && this.format.stripReasoning) item = this.format.stripReasoning(item);
    if (item === undefined) return undefined;
    if (item === entry.item) return entry;
    const edited = this.read(item);
    this.#edited.set(entry, { edits, stripped, entry: edited });
    return edited;
  }

  /** The caller receives the items that we make, and may have changed them since. */
  #isIntact(entry: Entry): boolean {
    return this.read(entry.item) === entry;
  }

  #memo(item: unknown): Memo {
    const cached = this.#memos.get(Object(item));
    if (cached && isUnchanged(item, cached.snapshot)) return cached;

    const { format, redact } = this;
    const snapshot = takeSnapshot(item);
    let description = format.describe(item, this.#prices.tariff);
    if (this.#prices.tools.size > 0) description = withLoadedTools(description, this.#prices);
    const { hash, legacyHash } = hashItem(format, item, description);
    const entry = new Entry({ item, description, hash, legacyHash, redact, estimates: this.#estimates });
    const memo = { entry, snapshot, previous: "", key: "" };
    this.#memos.set(Object(item), memo);
    return memo;
  }
}
