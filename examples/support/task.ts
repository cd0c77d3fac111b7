import type { CompactionEvent } from "@contextfold/core";

// The job that every example does: read a logbook of twice the window, then answer a question about its beginning.

export const WINDOW = 8000;
export const PAGES = 30;
export const TASK = `Read all ${PAGES} pages of the harbour logbook, one at a time. Then quote the entry about the damaged crate.`;

export const readPageTool = {
  name: "read_page",
  description: "Reads one page of the logbook.",
  parameters: {
    type: "object" as const,
    properties: { page: { type: "integer" as const } },
    required: ["page"],
  },
};

export function readPage(input: unknown): string {
  const page = Number(Reflect.get(Object(input), "page"));
  if (!(page >= 1 && page <= PAGES)) return `The pages are 1 to ${PAGES}.`;
  const entries = Array.from({ length: 24 }, (_, line) =>
    page === 2 && line === 12
      ? "A crate of saffron arrived damaged, and was returned to the Marguerite."
      : `At berth ${line + 1}, ${(page * 37 + line * 11) % 90} crates were unloaded in good order and signed for by the clerk.`,
  );
  return [`Page ${page} of ${PAGES}`, ...entries].join("\n");
}

export function logCompaction(event: CompactionEvent): void {
  if (event.type === "warning") console.warn(event.message);
  const compaction = event.type === "end" && event.report.compaction;
  if (!compaction) return;
  const { tokensBefore, tokensAfter, strategy, steps } = compaction;
  console.log(`Compacted from ${tokensBefore} to ${tokensAfter} tokens (${strategy ?? steps.join(", ")})`);
}
