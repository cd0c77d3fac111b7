import { hash } from "node:crypto";
import { join } from "node:path";
import type { Conversation } from "@contextfold/core";
import { failure } from "../disk/failure.ts";
import { withLock } from "../disk/lock.ts";
import { type Paths, pathOfKey } from "../disk/paths.ts";
import { exists, newestFirst, statOf } from "../disk/read.ts";
import { makeFolder } from "../disk/write.ts";
import { UnreadableLog } from "../log/records.ts";
import type { Logs } from "./logs.ts";
import { namesFor, titleOf } from "./names.ts";
import { relate } from "./plan.ts";
import { readPointer, writePointer } from "./pointers.ts";

const MAX_SHORTCUTS = 20_000;

/** A folder that takes the history, or else the index of the first item that sets the history apart from it. */
type Lead = { name: string } | { forkAt: number };

/**
 * Finds the folder of a history. Conversations form a tree, and each folder is filed under the key where it left the
 * others. So the last such key in a history leads to the one folder that it can belong to, however many open alike.
 */
export class Locator {
  readonly #paths: Paths;
  readonly #logs: Logs;
  /** Recent keys and their folders, which spare the walk back to the branch. */
  readonly #shortcuts = new Map<string, string>();

  constructor(paths: Paths, logs: Logs) {
    this.#paths = paths;
    this.#logs = logs;
  }

  /** Makes the folder if there is none. `undefined` if another process branched off at the same key meanwhile. */
  async folderFor(conversation: Conversation, signal: AbortSignal | undefined): Promise<string | undefined> {
    const { keys, entries } = conversation;
    const isFiled = (key: string): boolean =>
      this.#shortcuts.has(key) || exists(pathOfKey(this.#paths.index, key));
    // Keys ignore what system items say, so until the first other item all conversations are one.
    let forkAt = entries.findIndex(({ role }) => role !== "system");
    for await (const key of newestFirst(keys, isFiled, signal)) {
      const lead =
        (await this.#follow(this.#shortcuts.get(key), key, conversation)) ??
        (await this.#follow(await readPointer(this.#paths, key), key, conversation));
      if (!lead) continue;
      if ("forkAt" in lead) {
        forkAt = lead.forkAt;
        break;
      }
      this.#remember(conversation, key, lead.name);
      return lead.name;
    }
    return this.#branchOff(keys[forkAt] ?? "", conversation, signal);
  }

  #remember({ keys, entries }: Conversation, foundBy: string, name: string): void {
    // What follows the model's last item may be gone by the next turn, and what precedes the branch is not its alone.
    const index = entries.findLastIndex(({ role }) => role === "assistant");
    if (index <= keys.lastIndexOf(foundBy)) return;
    if (this.#shortcuts.size >= MAX_SHORTCUTS) this.#shortcuts.clear();
    this.#shortcuts.set(keys[index] ?? "", name);
  }

  /** `undefined` where the folder is gone, cannot be read, or has nothing to do with `key`. */
  async #follow(
    name: string | undefined,
    key: string,
    conversation: Conversation,
  ): Promise<Lead | undefined> {
    if (!name || !(await statOf(join(this.#paths.archive, name)))?.isDirectory()) return undefined;
    try {
      return await this.#logs.use(name, ({ thread }) => {
        if (relate(thread, conversation).kind !== "diverges") return { name };
        const forkAt = conversation.keys.findLastIndex((own) => thread.held.has(own)) + 1;
        return thread.held.has(key) ? { forkAt } : undefined;
      });
    } catch (error) {
      if (error instanceof UnreadableLog) return undefined;
      throw error;
    }
  }

  #branchOff(
    key: string,
    conversation: Conversation,
    signal: AbortSignal | undefined,
  ): Promise<string | undefined> {
    const paths = this.#paths;
    const { format, namespace, entries } = conversation;
    return withLock(join(paths.locks, key), signal, async (assertHeld) => {
      const rival = await this.#follow(await readPointer(paths, key), key, conversation);
      if (rival) return "name" in rival ? rival.name : undefined;

      // A first request that held a passing note shares no key with its second turn, but it does share its title.
      const title = titleOf(conversation);
      const opening = hash("sha256", JSON.stringify([format, namespace, title]));
      const isAnswered = entries.some(({ role }) => role === "assistant");
      const begun = isAnswered
        ? await this.#follow(await readPointer(paths, opening), key, conversation)
        : undefined;
      const name =
        begun && "name" in begun
          ? begun.name
          : namesFor(title, key).find((free) => !exists(join(paths.archive, free)));
      if (!name) throw failure("Every name for the conversation's folder is taken.");

      assertHeld();
      await writePointer(paths, key, name);
      if (!isAnswered) await writePointer(paths, opening, name);
      await makeFolder(join(paths.archive, name));
      this.#remember(conversation, key, name);
      return name;
    });
  }
}
