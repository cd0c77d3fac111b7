import type { AnthropicMessage } from "@contextfold/anthropic";

/** A coding agent's history of about 1 KB an item, with a new user turn every 25 tool rounds. */
export function agentHistory(items: number): AnthropicMessage[] {
  const history: AnthropicMessage[] = [];
  for (let round = 0; history.length < items - 1; round++) {
    if (round % 25 === 0) {
      if (round > 0)
        history.push({ role: "assistant", content: `The retries in worker ${round - 1} are fixed.` });
      history.push({ role: "user", content: `Now find out why worker ${round} retries its jobs twice.` });
    }
    history.push(...toolRound(round));
  }
  return history;
}

export function toolRound(round: number): AnthropicMessage[] {
  const id = `toolu_${round.toString(36).padStart(8, "0")}`;
  const path = `src/workers/group${round % 40}/worker${round}.ts`;
  const lines = Array.from(
    { length: 22 },
    (_, line) =>
      `${line + 1}\texport const retryDelay${line} = computeBackoff(queue_${round}, ${line * 125});`,
  );
  return [
    {
      role: "assistant",
      content: [
        { type: "text", text: `The delay may be set in ${path}, so I will read it.` },
        { type: "tool_use", id, name: "read_file", input: { path } },
      ],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: lines.join("\n") }] },
  ];
}
