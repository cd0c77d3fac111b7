import { asString } from "../json.ts";
import type { Block } from "./blocks.ts";
import { brokenHistory } from "./errors.ts";

/** Consecutive messages of one role, which the API reads, and numbers in its errors, as one. */
export interface Run {
  speaker: string;
  message: number;
  blocks: Block[];
}

export const isServerResult = (block: Block | undefined): boolean =>
  /._tool_result$/.test(asString(block?.json.type));

export function checkPairs(runs: Run[], allowsRunning: boolean): void {
  const running = new Set<unknown>();
  let calls = new Set<unknown>();
  const end: Run = { speaker: "user", message: (runs.at(-1)?.message ?? 0) + 1, blocks: [] };
  for (const { speaker, message, blocks } of [...runs, end]) {
    const unanswered = new Set(calls);
    const answered = new Set<unknown>();
    let leading = speaker === "user";
    for (const [index, { json }] of blocks.entries()) {
      leading &&= json.type === "tool_result";
      if (json.type !== "tool_result") continue;
      const id = json.tool_use_id;
      const path = `messages.${message}.content.${index}`;
      if (!calls.has(id) && !running.has(id)) {
        throw brokenHistory(
          `${path}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${id}. Each \`tool_result\` block must have a corresponding \`tool_use\` block in the previous message.`,
        );
      }
      if (answered.has(id) && !running.has(id)) {
        throw brokenHistory(
          `${path}: each tool_use must have a single result. Found multiple \`tool_result\` blocks with id: ${id}`,
        );
      }
      answered.add(id);
      if (leading) unanswered.delete(id);
      if (allowsRunning && json.status === "running") running.add(id);
      else running.delete(id);
    }
    if (unanswered.size) {
      throw brokenHistory(
        `messages.${message - 1}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${[...unanswered].join(", ")}. Each \`tool_use\` block must have a corresponding \`tool_result\` block in the next message.`,
      );
    }
    calls = new Set();
    for (const block of blocks.filter(({ json }) => json.type === "tool_use")) {
      if (calls.has(block.json.id)) throw brokenHistory(`${block.path}: \`tool_use\` ids must be unique`);
      calls.add(block.json.id);
    }
  }
}

/** A server tool may wait for the results of client tools, but not past anything else that the user sends. */
export function checkServerPairs(runs: Run[]): void {
  const open = new Map<unknown, Block>();
  for (const block of runs.flatMap(({ blocks }) => blocks)) {
    if (block.json.type === "server_tool_use") open.set(block.json.id, block);
    else if (isServerResult(block)) open.delete(block.json.tool_use_id);
    else if (block.role === "user") {
      const [call] = open.values();
      if (!call) continue;
      const { name, id } = call.json;
      throw brokenHistory(
        `messages.${call.message}: \`${name}\` tool use with id \`${id}\` was found without a corresponding \`${name}_tool_result\` block`,
      );
    }
  }
}
