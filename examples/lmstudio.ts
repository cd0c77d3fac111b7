import { recall, recallTool, withCompaction } from "@contextfold/lmstudio";
import { Chat, LMStudioClient, rawFunctionTool } from "@lmstudio/sdk";
import { flags } from "./support/endpoint.ts";
import { standInModel } from "./support/lmstudio-stand-in.ts";
import { logCompaction, PAGES, readPage, readPageTool, TASK, WINDOW } from "./support/task.ts";

const llm = flags.live ? new LMStudioClient().llm : undefined;
const loaded = await (flags.model ? llm?.model(flags.model) : llm?.model());
const model = withCompaction(loaded ?? standInModel(), { window: WINDOW, onEvent: logCompaction });

const chat = Chat.from(TASK);
const { parameters, ...readTool } = readPageTool;
const tools = [
  rawFunctionTool({ ...readTool, parametersJsonSchema: parameters, implementation: readPage }),
  rawFunctionTool({ ...recallTool, implementation: (input) => recall(model, { messages: chat }, input) }),
];

await model.act(chat, tools, {
  maxTokens: 1000,
  maxPredictionRounds: 2 * PAGES,
  onMessage: (message) => chat.append(message),
});
console.log(chat.at(-1).getText());
