import { writeAhead } from "./background/ahead.ts";
import { archive } from "./checkpoint/archive.ts";
import { findCheckpoint } from "./checkpoint/find.ts";
import type { Kernel } from "./kernel.ts";
import type { History } from "./read/history.ts";
import { Warnings } from "./run/account.ts";
import { compactAsNeeded } from "./run/as-needed.ts";
import type { Outcome, Standing } from "./run/job.ts";
import { type Call, findLimits, findStanding } from "./run/standing.ts";
import { makeReady, type Ready } from "./send/ready.ts";
import { providerNative } from "./strategies/provider-native.ts";

export interface Intent {
  signal?: AbortSignal | undefined;
  manual?: { instructions: string | undefined } | undefined;
}

/** The path of every request: find the checkpoint, project, measure, and compact if a trigger says so. */
export async function prepare<Request, Item>(
  kernel: Kernel<Request, Item>,
  history: History<Request, Item>,
  intent: Intent,
): Promise<Ready<Request, Item>> {
  const { signal } = intent;
  signal?.throwIfAborted();
  const { model, remote } = history.envelope;
  const warnings = new Warnings(kernel.emit);
  const { warn } = warnings;
  const limits = await findLimits(kernel, model, signal);
  const call: Call<Request, Item> = { kernel, history, limits, signal, warn };
  if (remote) return passOn(call, await findStanding(call, undefined), { warnings: warnings.list });

  const latest = await findCheckpoint(kernel.store, history, { signal, warn });
  call.archiveNote = await archive(kernel.store, history, latest, { signal, warn });
  const refusal = kernel.refusals.find(history, latest?.id);
  const standing = await findStanding(call, latest, refusal === "native");
  if (
    !Number.isFinite(standing.capacity.threshold) &&
    kernel.settings.threshold !== false &&
    kernel.models.isFirstWarning(model)
  ) {
    warn(
      "unknown-window",
      'The context window is not known, so nothing is compacted ahead of an overflow. Set "window".',
    );
  }

  try {
    const compacted = await compactAsNeeded(call, standing, { refusal, manual: intent.manual });
    for (const warning of compacted.outcome.warnings) warnings.adopt(warning);
    const { checkpoint } = compacted.outcome;
    if (checkpoint) await archive(kernel.store, history, checkpoint, { signal, warn });
    writeAhead(compacted.standing);
    return makeReady(call, compacted.standing, { ...compacted.outcome, warnings: warnings.list });
  } finally {
    if (refusal) kernel.refusals.clear(history, latest?.id);
  }
}

/** A history that the provider holds cannot be cut here, but the provider may be able to compact it. */
function passOn<Request, Item>(
  call: Call<Request, Item>,
  standing: Standing<Request, Item>,
  outcome: Outcome,
): Ready<Request, Item> {
  const { kernel, history, capacity } = standing;
  const mayDelegate = kernel.settings.strategy === providerNative && Number.isFinite(capacity.threshold);
  const delegated = mayDelegate
    ? kernel.provider.native?.delegate?.(history.request, capacity.threshold)
    : undefined;
  call.warn(
    "remote-history",
    `Earlier items are held by the provider, so ${delegated ? "it is left to compact them" : "the request was passed on unchanged"}.`,
  );
  return makeReady(call, standing, outcome, delegated);
}
