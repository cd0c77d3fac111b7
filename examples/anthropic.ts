import Anthropic from "@anthropic-ai/sdk";
import { recall, recallTool, withCompaction } from "@contextfold/anthropic";
import { startAnthropic } from "@contextfold/emulators";
import { flags, openEndpoint } from "./support/endpoint.ts";
import { logCompaction, PAGES, readPage, readPageTool, TASK, WINDOW } from "./support/task.ts";

const endpoint = await openEndpoint(startAnthropic);
const client = withCompaction(new Anthropic(endpoint.settings), { window: WINDOW, onEvent: logCompaction });

const { parameters, ...readTool } = readPageTool;
const request: Anthropic.MessageCreateParamsNonStreaming = {
  model: flags.model ?? "claude-sonnet-5-5",
  max_tokens: 1000,
  tools: [{ ...readTool, input_schema: parameters }, recallTool],
  messages: [{ role: "user", content: TASK }],
};

for (let step = 0; step < 2 * PAGES; step++) {
  const { content } = await client.messages.create(request);
  request.messages.push({ role: "assistant", content });

  const results: Anthropic.ToolResultBlockParam[] = [];
  for (const block of content) {
    if (block.type === "text") console.log(block.text);
    if (block.type !== "tool_use") continue;
    const output =
      block.name === "recall" ? await recall(client, request, block.input) : readPage(block.input);
    results.push({ type: "tool_result", tool_use_id: block.id, content: output });
  }
  if (results.length === 0) break;
  request.messages.push({ role: "user", content: results });
}
await endpoint.close();
