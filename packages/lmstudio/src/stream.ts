import { type StreamReader, valueAt } from "@contextfold/core/adapter";
import type { Channel, Packet, Receive } from "./seam.ts";

export interface Listener {
  receive: Receive;
  /** Whether the caller would notice a piece of the reply before its end. */
  isWatching(): boolean;
}

/**
 * A channel's packets, in batches. While nobody watches, they are held back until the end, so that a reply which
 * the window cuts short can still be retried.
 */
export async function* batchesOf(
  open: (receive: Receive) => Channel,
  listener: Listener,
  signal: AbortSignal,
): AsyncGenerator<Packet[], void> {
  signal.throwIfAborted();
  const held: Packet[] = [];
  let failed: { error: unknown } | undefined;
  let wake = (): void => {};
  const channel = open((packet) => {
    // Progress packets are not part of the reply, so passing them on does not prevent a retry.
    if (packet.type === "promptProcessingProgress") listener.receive(packet);
    else held.push(packet);
    wake();
  });
  channel.onError.subscribeOnce((error) => {
    failed = { error };
    wake();
  });
  const cancel = (): void => channel.send({ type: "cancel" });
  signal.addEventListener("abort", cancel);

  try {
    while (held.at(-1)?.type !== "success") {
      if (held.length > 0 && listener.isWatching()) yield held.splice(0);
      else if (failed) throw failed.error;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    signal.removeEventListener("abort", cancel);
  }
  yield held;
}

/** Reads batches as a prediction's result. Of its content, only whether there is any matters. */
export const stream: StreamReader = {
  isOpening: () => false,
  collect(result, batch) {
    const packets = batch as Packet[];
    const hasContent = valueAt(result, "content") || packets.some(({ type }) => type !== "success");
    return { ...packets.at(-1), content: hasContent ? "…" : "" };
  },
};
