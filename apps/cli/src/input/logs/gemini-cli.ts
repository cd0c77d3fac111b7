import { asString, isRecord, recordsIn, valueAt } from "@contextfold/core/adapter";
import { type Call, type LogReader, type Members, type Step, sumOf, timeOf, usageOf } from "./history.ts";

export const geminiCli: LogReader = {
  agent: "Gemini CLI",
  format: "gemini",
  recognizes: ([header]) => typeof header?.sessionId === "string" && typeof header.projectHash === "string",
  read(entries) {
    const journal = new Journal();
    for (const entry of entries) journal.apply(entry);
    return { steps: stepsIn(journal.history()), settings: {} };
  },
};

interface Slot {
  record: Members;
  index: number;
  isLeftOut?: boolean;
}

/** Plays the edits that a log is made of, except those by which the agent shortened its history. */
class Journal {
  readonly #slots: Slot[] = [];
  /** The records that the agent itself still has, by their id. */
  readonly #live = new Map<unknown, Slot>();
  /** How many slots there were after the last rewrite. */
  #settled = 0;

  history(): Members[] {
    return this.#slots.filter(({ isLeftOut }) => !isLeftOut).map(({ record }) => record);
  }

  apply(entry: Members): void {
    const { $patch: patch } = entry;
    const messages = valueAt(entry, "$set", "messages");
    if ("$rewindTo" in entry) this.#cut(this.#live.get(entry.$rewindTo)?.index ?? this.#slots.length);
    else if (isRecord(patch)) {
      for (const update of [patch, ...recordsIn(patch.updates)]) this.#update(update);
      if (patch.removeIds || patch.orderIds) this.#rewrite([patch.removeIds].flat(), [patch.orderIds].flat());
    } else if (Array.isArray(messages)) {
      for (const record of recordsIn(messages)) this.#write(record);
      const ids = new Set(recordsIn(messages).map(({ id }) => id));
      this.#rewrite(
        [...this.#live.keys()].filter((id) => !ids.has(id)),
        [...ids],
      );
    } else {
      // An older log is one document, with all its messages in the header.
      for (const record of [entry, ...recordsIn(entry.messages)]) this.#write(record);
    }
  }

  /** A record is written again as it grows. */
  #write(record: Members): void {
    if (typeof record.id !== "string") return;
    const slot = this.#live.get(record.id) ?? { record, index: this.#slots.length };
    if (!isMasked(record)) slot.record = record;
    this.#slots[slot.index] = slot;
    this.#live.set(record.id, slot);
  }

  #update(update: Members): void {
    const record = this.#live.get(update.id)?.record;
    if (!record || isMasked(update)) return;
    record.content = update.content ?? record.content;
    const results = new Map(recordsIn(update.toolCalls).map(({ id, result }) => [id, result]));
    if (results.size > 0)
      for (const call of recordsIn(record.toolCalls)) call.result = results.get(call.id) ?? call.result;
  }

  #cut(length: number): void {
    for (const slot of this.#slots.splice(length))
      if (this.#live.get(slot.record.id) === slot) this.#live.delete(slot.record.id);
    this.#settled = Math.min(this.#settled, length);
  }

  #rewrite(removeIds: readonly unknown[], orderIds: readonly unknown[]): void {
    const removed = new Set(removeIds.flatMap((id) => this.#live.get(id) ?? []));
    for (const id of removeIds) this.#live.delete(id);
    const kept = this.#slots.findLastIndex((slot) => !removed.has(slot)) + 1;
    // Taking a turn back removes the newest records. A compaction removes replies and leaves the newest record.
    if (kept === this.#slots.length && [...removed].some(({ record }) => record.type === "gemini")) {
      const recent = this.#slots.slice(this.#settled);
      const last = recent.findLastIndex((slot) => removed.has(slot) || slot.record.model);
      // It has just added its summary and, if it removed everything, copies of the messages that it keeps.
      const hasCopies = !recent[last] || removed.has(recent[last]);
      for (const slot of recent.slice(last + 1))
        slot.isLeftOut = hasCopies || JSON.stringify(slot.record).includes("<state_snapshot>");
    } else {
      for (const slot of removed) slot.isLeftOut = true;
      this.#cut(kept);
    }
    const listed = [...new Set(orderIds)]
      .flatMap((id) => this.#live.get(id) ?? [])
      .filter((slot) => !slot.isLeftOut);
    const places = listed.map(({ index }) => index).sort((a, b) => a - b);
    for (const [rank, slot] of listed.entries()) {
      slot.index = places[rank] ?? slot.index;
      this.#slots[slot.index] = slot;
    }
    this.#settled = this.#slots.length;
  }
}

/** The agent replaces old tool results with this tag to save room. */
const isMasked = (edit: Members): boolean => JSON.stringify(edit).includes('"<tool_output_masked>');

function stepsIn(records: readonly Members[]): Step[] {
  // Newer versions have each result twice: with its call, and in the user's next record.
  const answered = new Set(
    records.flatMap(({ content }) => partsIn(content).map((part) => valueAt(part, "functionResponse", "id"))),
  );
  const steps: Step[] = [];
  for (const record of records) {
    if (record.type !== "user" && record.type !== "gemini") continue;
    const calls = recordsIn(record.toolCalls);
    const own = partsIn(record.content);
    const parts = own.some((part) => part.functionCall)
      ? own
      : [...own, ...calls.map(({ id, name, args }) => ({ functionCall: { id, name, args } }))];
    if (parts.length === 0) continue;
    const last = steps.at(-1)?.item;
    if (record.type === "user") steps.push({ item: { role: "user", parts } });
    // The calls of a reply may come in a record of their own, after the one with its text and usage.
    else if (own.length === 0 && !record.tokens && last?.role === "model" && Array.isArray(last.parts))
      for (const part of parts) last.parts.push(part);
    else steps.push({ item: { role: "model", parts }, call: callOf(record) });

    const results = calls.filter(({ id }) => !id || !answered.has(id)).map(({ result }) => result);
    // A patch gives each of several parallel calls the results of them all.
    const distinct = [...new Map(results.map((result) => [JSON.stringify(result), result])).values()].flatMap(
      partsIn,
    );
    if (distinct.length > 0) steps.push({ item: { role: "user", parts: distinct } });
  }
  return steps;
}

/** Summaries of thoughts are shown to the user and not sent back. */
function partsIn(content: unknown): Members[] {
  const parts = [content].flat().map((part) => (part && typeof part === "string" ? { text: part } : part));
  return recordsIn(parts).filter(({ thought }) => !thought);
}

function callOf(record: Members): Call | undefined {
  const { tokens, model, content } = record;
  // The agent writes some turns for the model, such as one that closes an interrupted turn.
  if (!model && !tokens && Array.isArray(content)) return undefined;
  const usage = usageOf({
    inputTokens: sumOf(tokens, "input"),
    outputTokens: sumOf(tokens, "output", "thoughts"),
    cacheReadTokens: sumOf(tokens, "cached"),
  });
  return { at: timeOf(record), usage, model: asString(model) };
}
