import { createOpenAI } from "@ai-sdk/openai";
import { compactionMiddleware, recallTool } from "@contextfold/ai-sdk";
import { startOpenAI } from "@contextfold/emulators";
import { isStepCount, jsonSchema, ToolLoopAgent, tool, wrapLanguageModel } from "ai";
import { flags, openEndpoint } from "./support/endpoint.ts";
import { logCompaction, PAGES, readPage, readPageTool, TASK, WINDOW } from "./support/task.ts";

const endpoint = await openEndpoint(startOpenAI);
const model = wrapLanguageModel({
  model: createOpenAI(endpoint.settings)(flags.model ?? "gpt-6-luna"),
  middleware: compactionMiddleware({ window: WINDOW, onEvent: logCompaction }),
});

const { name, description, parameters } = readPageTool;
const agent = new ToolLoopAgent({
  model,
  maxOutputTokens: 1000,
  stopWhen: isStepCount(2 * PAGES),
  tools: {
    [name]: tool({ description, inputSchema: jsonSchema(parameters), execute: readPage }),
    recall: recallTool,
  },
});

const { text } = await agent.generate({ prompt: TASK });
console.log(text);
await endpoint.close();
