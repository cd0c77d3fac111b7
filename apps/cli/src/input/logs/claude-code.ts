import { asString, isRecord, recordsIn, valueAt } from "@contextfold/core/adapter";
import {
  addUserBlocks,
  blocksIn,
  branchTo,
  type Call,
  type LogReader,
  type Members,
  type Step,
  sumOf,
  timeOf,
  usageOf,
} from "./history.ts";

/** A reply takes a line for each block. */
interface Reply {
  id: unknown;
  content: Members[];
  call: Call;
  /** By the id of the tool call. */
  results: Map<unknown, Members>;
}

export const claudeCode: LogReader = {
  agent: "Claude Code",
  format: "anthropic",
  recognizes: (entries) =>
    entries.some(
      (entry) =>
        ("uuid" in entry && "parentUuid" in entry) ||
        "leafUuid" in entry ||
        entry.type === "file-history-snapshot",
    ),
  read(entries) {
    const chain = mainChain(entries);
    const path = branchTo(chain, chain.findLastIndex(isMessage), "uuid", parentOf);
    const replies = collectReplies(chain, new Set(path));
    const added = new Set<Reply>();
    const steps: Step[] = [];
    const settings: Members = {};
    for (const entry of path) {
      const reply = replies.get(entry);
      if (entry.type === "attachment") {
        Object.assign(settings, settingsIn(entry.attachment));
        addUserBlocks(steps, attachedBlocks(entry));
      } else if (entry.type === "user" && !entry.isCompactSummary) {
        addUserBlocks(
          steps,
          blocksOf(entry).filter(({ type }) => !reply || type !== "tool_result"),
        );
      } else if (reply && reply.content.length > 0 && !added.has(reply)) {
        added.add(reply);
        steps.push({ item: { role: "assistant", content: reply.content }, call: reply.call });
        addUserBlocks(steps, [...reply.results.values()]);
      }
    }
    return { steps, settings };
  },
};

const isMessage = ({ type }: Members): boolean => type === "user" || type === "assistant";
const blocksOf = (entry: Members): Members[] => blocksIn(valueAt(entry, "message", "content"));

/** A subagent's own file holds nothing but a side chain. A resumed session may write its entries again. */
function mainChain(entries: readonly Members[]): Members[] {
  const hasMain = entries.some((entry) => isMessage(entry) && !entry.isSidechain);
  const chain = new Map<unknown, Members>();
  for (const entry of entries)
    if (entry.uuid && !(hasMain && entry.isSidechain) && !chain.has(entry.uuid)) chain.set(entry.uuid, entry);
  return [...chain.values()];
}

/** A compaction starts a new root, which does not always say what came before it. */
function parentOf(entry: Members): unknown {
  const isCompaction = entry.subtype === "compact_boundary" || entry.isCompactSummary;
  return entry.parentUuid ?? entry.logicalParentUuid ?? (isCompaction ? undefined : entry.parentUuid);
}

/**
 * Finds the reply that each line is part of or answers. This looks beyond the path, because each result of
 * parallel calls hangs on the line of its own call, as if it were a branch.
 */
function collectReplies(chain: readonly Members[], path: ReadonlySet<Members>): Map<Members, Reply> {
  const replies = new Map<Members, Reply>();
  const callers = new Map<unknown, Reply>();
  let open: Reply | undefined;
  for (const entry of chain) {
    const blocks = blocksOf(entry);
    if (entry.type === "user") {
      const results = blocks.filter(({ type }) => type === "tool_result");
      // Some gateways give every reply the same id, so a prompt has to end the reply too.
      if (results.length === 0 && !entry.isMeta) open = undefined;
      const reply = callers.get(results[0]?.tool_use_id);
      if (!reply) continue;
      replies.set(entry, reply);
      for (const result of results)
        if (path.has(entry) || !reply.results.has(result.tool_use_id))
          reply.results.set(result.tool_use_id, result);
    } else if (entry.type === "assistant" && isRecord(entry.message)) {
      const { id, model, usage } = entry.message;
      // Claude Code shows its own errors as replies, which no model wrote.
      if (model === "<synthetic>" || entry.isApiErrorMessage) continue;
      if (!open || !id || open.id !== id) {
        const call = { at: timeOf(entry), usage: undefined, model: asString(model) };
        open = { id, content: [], call, results: new Map() };
      }
      replies.set(entry, open);
      // Only the last line of a reply has the whole count of its output.
      open.call.usage = billed(usage) ?? open.call.usage;
      if (valueAt(usage, "cache_creation", "ephemeral_1h_input_tokens")) open.call.cachesForAnHour = true;
      for (const block of blocks) {
        open.content.push(block);
        if (block.type === "tool_use") callers.set(block.id, open);
      }
    }
  }
  return replies;
}

function billed(usage: unknown): Call["usage"] {
  return usageOf({
    inputTokens: sumOf(usage, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"),
    outputTokens: sumOf(usage, "output_tokens"),
    cacheReadTokens: sumOf(usage, "cache_read_input_tokens"),
    cacheWriteTokens: sumOf(usage, "cache_creation_input_tokens"),
  });
}

/** Older versions do not keep the text that an attachment became, but a prompt typed during a turn is there. */
function attachedBlocks({ rendered, attachment }: Members): Members[] {
  if (Array.isArray(rendered)) return recordsIn(rendered).flatMap(({ content }) => blocksIn(content));
  return valueAt(attachment, "type") === "queued_command" ? blocksIn(valueAt(attachment, "prompt")) : [];
}

function settingsIn(attachment: unknown): Members {
  if (!isRecord(attachment) || attachment.type !== "prompt_snapshot") return {};
  const system = [attachment.systemPrompt].flat().flatMap(blocksIn);
  const tools = recordsIn(attachment.tools).map(({ name, description, schema }) => ({
    name,
    description,
    input_schema: valueAt(schema, "input_schema") ?? schema ?? { type: "object" },
  }));
  return { ...(system.length > 0 && { system }), ...(tools.length > 0 && { tools }) };
}
