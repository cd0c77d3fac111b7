import type { Entry } from "../history/entry.ts";
import type { History } from "../history/reader.ts";
import { type Redact, redactValue } from "../history/redact.ts";
import { CompactionError } from "../types/errors.ts";
import type { Checkpoint, Conversation, Store, StoreCall } from "../types/index.ts";
import { abortable } from "../util/abort.ts";
import { asString } from "../util/values.ts";

/** Shows the history to the store's archive, and resolves to the archive's note for the model, if it has one. */
export async function archive(
  store: Store,
  { reader, namespace, entries, keys }: History,
  checkpoint: Checkpoint | undefined,
  call: StoreCall,
): Promise<string | undefined> {
  if (!store.archive || entries.length === 0) return undefined;
  try {
    const { format, redact } = reader;
    const shown = redact ? entries.map((entry) => redacted(entry, redact)) : entries;
    const conversation = { format: format.name, namespace, entries: shown, keys, checkpoint };
    return asString(await abortable(store.archive(conversation, call), call.signal));
  } catch (error) {
    call.signal?.throwIfAborted();
    // Only our own errors are known to hold no conversation text.
    const reason = error instanceof CompactionError ? error.message : "The archive could not be written.";
    // The next request brings the whole history again, so nothing is lost by going on.
    call.warn("archive-failed", `${reason} It catches up with the next request.`);
    return undefined;
  }
}

/** The item is redacted on demand, because an archive reads only those that are new to it. */
function redacted(
  { role, parts, hash, isRequest, item }: Entry,
  redact: Redact,
): Conversation["entries"][number] {
  return {
    role,
    parts,
    hash,
    isRequest,
    get item() {
      return redactValue(item, redact);
    },
  };
}
