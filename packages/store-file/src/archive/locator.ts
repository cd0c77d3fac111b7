import { hash } from "node:crypto";
import { join } from "node:path";
import { withLock } from "../disk/lock.ts";
import { type Paths, pathOfKey } from "../disk/paths.ts";
import { exists, newestFirst, statOf } from "../disk/read.ts";
import { makeFolder } from "../disk/write.ts";
import type { Marked } from "../log/marks.ts";
import { UnreadableLog } from "../log/records.ts";
import type { Logs } from "./logs.ts";
import { newName, titleOf } from "./names.ts";
import { relate } from "./plan.ts";
import { readPointer, writePointer } from "./pointers.ts";

const MAX_SHORTCUTS = 20_000;

/** The folder that takes the history, and the index of its mark there. With no name, that of the mark to fork at. */
interface Lead {
  name?: string;
  index: number;
}

/**
 * Finds the folder of a history. Conversations form a tree, and each folder is filed under the mark where it left the
 * others. So the last such mark in a history leads to the one folder that it can belong to, however many open alike.
 */
export class Locator {
  readonly #paths: Paths;
  readonly #logs: Logs;
  /** Recent marks and their folders, which spare the walk back to the branch. */
  readonly #shortcuts = new Map<string, string>();

  constructor(paths: Paths, logs: Logs) {
    this.#paths = paths;
    this.#logs = logs;
  }

  /** Makes the folder if there is none. `undefined` if another process branched off at the same mark meanwhile. */
  async folderFor(history: Marked, signal: AbortSignal | undefined): Promise<string | undefined> {
    const { marks, entries, firstReply } = history;
    const { index, name: found } = await this.#find(history, signal);
    const name = found ?? (await this.#branchOff(index, history, signal));
    if (!name) return undefined;

    // From the model's first item on, the folder must be found whatever the system items say.
    const replyMark = marks[firstReply];
    if (replyMark && index < firstReply)
      await withLock(join(this.#paths.locks, replyMark), signal, async () => {
        if (!(await this.#followPointer(firstReply, history)))
          await writePointer(this.#paths, replyMark, name);
      });

    // What follows the model's last item may be gone by the next turn, and what precedes the branch is not its alone.
    const lastReply = entries.findLastIndex(({ role }) => role === "assistant");
    if (this.#shortcuts.size >= MAX_SHORTCUTS) this.#shortcuts.clear();
    if (lastReply > Math.max(index, firstReply)) this.#shortcuts.set(marks[lastReply] ?? "", name);
    return name;
  }

  async #find(history: Marked, signal: AbortSignal | undefined): Promise<Lead> {
    const { marks, entries } = history;
    const isFiled = (mark: string): boolean =>
      this.#shortcuts.has(mark) || exists(pathOfKey(this.#paths.index, mark));
    for await (const mark of newestFirst(marks, isFiled, signal)) {
      const index = marks.lastIndexOf(mark);
      const lead =
        (await this.#follow(this.#shortcuts.get(mark), index, history, { mustHold: true })) ??
        (await this.#followPointer(index, history));
      if (lead) return lead;
    }
    // System items alone are no conversation.
    return { index: entries.findIndex(({ role }) => role !== "system") };
  }

  async #followPointer(index: number, history: Marked): Promise<Lead | undefined> {
    return this.#follow(await readPointer(this.#paths, history.marks[index] ?? ""), index, history);
  }

  /** `undefined` where the folder is gone, cannot be read, or has nothing to do with the mark at `index`. */
  async #follow(
    name: string | undefined,
    index: number,
    history: Marked,
    { mustHold = false } = {},
  ): Promise<Lead | undefined> {
    if (!name || !(await statOf(join(this.#paths.archive, name)))?.isDirectory()) return undefined;
    const { marks } = history;
    try {
      return await this.#logs.use(name, ({ thread }) => {
        const holds = thread.held.has(marks[index] ?? "");
        if (mustHold && !holds) return undefined;
        if (relate(thread, history).kind !== "diverges") return { name, index };
        const known = marks.findLastIndex((mark) => thread.held.has(mark));
        return holds ? { index: Math.min(known + 1, marks.length - 1) } : undefined;
      });
    } catch (error) {
      if (error instanceof UnreadableLog) return undefined;
      throw error;
    }
  }

  #branchOff(index: number, history: Marked, signal: AbortSignal | undefined): Promise<string | undefined> {
    const paths = this.#paths;
    const { format, namespace, entries, marks, firstReply } = history;
    const mark = marks[index] ?? "";
    return withLock(join(paths.locks, mark), signal, async (assertHeld) => {
      const rival = await this.#followPointer(index, history);
      if (rival && (rival.name || rival.index > index)) return rival.name;

      // A first request that held a passing note shares no mark with its second turn, but it does share its title.
      const title = titleOf(history);
      const prompt = marks[entries.findIndex(({ role }) => role !== "system") - 1];
      const opening = hash("sha256", JSON.stringify([format, namespace, prompt, title]));
      const isAnswered = firstReply < Infinity;
      const begun = isAnswered
        ? await this.#follow(await readPointer(paths, opening), index, history)
        : undefined;
      const name = begun?.name ?? newName(title);

      assertHeld();
      await writePointer(paths, mark, name);
      if (index < firstReply) await writePointer(paths, opening, name);
      await makeFolder(join(paths.archive, name));
      return name;
    });
  }
}
