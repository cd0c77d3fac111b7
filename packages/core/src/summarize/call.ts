import { type Classify, classifyError } from "../classify/classify.ts";
import type { ModelSummaryRequest, SummaryReply, Warn } from "../types/index.ts";
import { fingerprint } from "../util/hash.ts";
import type { Adaptations } from "./adaptations.ts";
import { summaryFailed } from "./check.ts";
import { type Fields, isDispensable, listFields, mergeFields, withoutField } from "./fields.ts";
import { nameInErrors, refusedNames } from "./refusal.ts";
import { ReplyCollector, type SummaryCollector } from "./reply.ts";

/** How an adapter asks its API for a summary. */
export interface SummaryCall {
  /** The caller's fields, as `carriedFields` gives them. */
  carried: Record<string, unknown>;
  /**
   * The adapter's own fields, by the name that an error would give. Each has a list of ways to send it, and the next is
   * tried if the server refuses one. They override the caller's fields, and `params` overrides both.
   */
  own: Record<string, readonly Record<string, unknown>[]>;
  /** Those that also go with a `view`, since they do not touch the prompt cache. */
  ownInView?: SummaryCall["own"];
  /** Makes one attempt. Among the fields is `stream`, which is `false` for a server that does not stream. */
  send(fields: Record<string, unknown>, reply: SummaryCollector): Promise<void>;
}

/** What a call knows of the compaction that it serves. */
interface CallContext {
  adaptations: Adaptations;
  classify: Classify;
  warn: Warn;
  onAttempt(isStreamed: boolean): void;
}

/** By the signal of a call, which stays the same when a provider that wraps another copies the request. */
export const callContexts: WeakMap<AbortSignal, CallContext> = new WeakMap();

/** A field that the server may refuse. */
interface Setting {
  /** Its key among the adaptations. */
  key: string;
  /** Its name, those of its groups and its value, as `refusedNames` gives them. */
  names: string[];
  ways: readonly ((fields: Fields) => Fields)[];
  choice: number;
  refusals: number;
  /** What to tell the caller if it is not sent in the first way. */
  warning?: string;
}

/** Makes a summary call, and makes it again in another way for each field that the server refuses. */
export async function callForSummary(request: ModelSummaryRequest, call: SummaryCall): Promise<SummaryReply> {
  const { signal, onText, params = {} } = request;
  const context = callContexts.get(signal);
  // A view has all its fields already, and a change to one could miss the cache.
  const { carried, own } = request.view ? { carried: {}, own: call.ownInView ?? {} } : call;
  const settings = settingsOf({ carried, own }, params);
  for (const setting of settings)
    setting.choice = Math.min(context?.adaptations.choice(setting.key) ?? 0, setting.ways.length - 1);

  for (;;) {
    signal.throwIfAborted();
    const chosen = settings.reduce((fields, { ways, choice }) => ways[choice]?.(fields) ?? fields, carried);
    const fields = mergeFields(chosen, params);
    const isStreamed = fields.stream !== false;
    const reply = new ReplyCollector(onText);
    context?.onAttempt(isStreamed);
    try {
      await call.send(fields, reply);
    } catch (error) {
      const names = reply.isBlank ? refusedNames(error, context?.classify ?? classifyError) : [];
      if (adapt(settings, names)) continue;
      const refused = listFields(carried).find(({ name }) => names.includes(nameInErrors(name)));
      if (!refused || isDispensable(refused.name, refused.value)) throw error;
      throw summaryFailed(
        `the summarizer refused the request's "${refused.name}", which must not be left out`,
        error,
      );
    }
    signal.throwIfAborted();
    // Some SDKs read an answer in plain JSON as a stream without events.
    if (reply.isBlank && isStreamed && adapt(settings, ["stream"])) continue;

    for (const { key, choice, refusals, warning } of reply.isBlank ? [] : settings) {
      if (refusals > 0) context?.adaptations.rememberChoice(key, choice);
      if (choice > 0 && warning) context?.warn("summary-adapted", warning);
    }
    return reply.result();
  }
}

function settingsOf({ carried, own }: Omit<SummaryCall, "send">, params: object): Setting[] {
  const callers = listFields(carried).map(({ path, name, value }) => ({
    // One value may be refused where another is not.
    key: fingerprint([path, value]),
    // An error may name only the value, as in "Flex is not available for this model".
    names: [...path.toReversed(), ...(typeof value === "string" ? [value] : [])].map(nameInErrors),
    ways: [(fields: Fields) => fields, (fields: Fields) => withoutField(fields, path) ?? {}],
    warning: `The server refused the request's "${name}" in a summary call, so it was left out.`,
  }));
  // These are sent whatever is chosen here. So a caller's `store: false` stays, even where ours may go.
  const binding = listFields(carried).filter(({ name, value }) => !isDispensable(name, value));
  const fixed = [...binding, ...listFields(params)].map(({ name }) => nameInErrors(name));
  const ours = Object.entries({ stream: [{ stream: true }, { stream: false }], ...own }).map(
    ([name, ways]) => ({
      key: name,
      names: [nameInErrors(name)],
      ways: ways.map((way) => (fields: Fields) => mergeFields(fields, way)),
    }),
  );
  return [...callers, ...ours].map((setting) => ({
    ...setting,
    ways: fixed.includes(setting.names[0] ?? "") ? setting.ways.slice(0, 1) : setting.ways,
    choice: 0,
    refusals: 0,
  }));
}

/** Moves the field that an error names on to its next way. Returns whether there is one that has not been refused. */
function adapt(settings: readonly Setting[], named: readonly string[]): boolean {
  const movable = settings.filter(({ refusals, ways }) => refusals + 1 < ways.length);
  const [setting] = [
    ...named.flatMap((name) => movable.filter(({ names }) => names[0] === name)),
    // A server that does not know a group names none of its members.
    ...named.flatMap((name) => movable.filter(({ names }) => names.includes(name))),
  ];
  if (!setting) return false;
  setting.refusals++;
  // A remembered way may have stopped working, so the first follows the last.
  setting.choice = (setting.choice + 1) % setting.ways.length;
  return true;
}
