import { startOpenAI } from "@contextfold/emulators";
import { recall, recallTool, withCompaction } from "@contextfold/openai";
import OpenAI from "openai";
import { toResponseInputItems } from "openai/lib/responses/ResponseInputItems";
import { flags, openEndpoint } from "./support/endpoint.ts";
import { logCompaction, PAGES, readPage, readPageTool, TASK, WINDOW } from "./support/task.ts";

const endpoint = await openEndpoint(startOpenAI);
const client = withCompaction(new OpenAI(endpoint.settings), { window: WINDOW, onEvent: logCompaction });

const input: OpenAI.Responses.ResponseInput = [{ role: "user", content: TASK }];
const request: OpenAI.Responses.ResponseCreateParamsNonStreaming = {
  model: flags.model ?? "gpt-6-luna",
  max_output_tokens: 1000,
  tools: [{ type: "function", ...readPageTool, strict: false }, recallTool.responses],
  input,
};

for (let step = 0; step < 2 * PAGES; step++) {
  const response = await client.responses.create(request);
  input.push(...toResponseInputItems(response.output));
  if (response.output_text) console.log(response.output_text);

  const calls = response.output.filter((item) => item.type === "function_call");
  if (calls.length === 0) break;
  for (const { name, call_id, arguments: json } of calls) {
    const output = name === "recall" ? await recall(client, request, json) : readPage(JSON.parse(json));
    input.push({ type: "function_call_output", call_id, output });
  }
}
await endpoint.close();
