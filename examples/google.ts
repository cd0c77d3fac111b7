import { startGemini } from "@contextfold/emulators";
import { recall, recallTool, withCompaction } from "@contextfold/google";
import { type Content, GoogleGenAI, type Part } from "@google/genai";
import { flags, openEndpoint } from "./support/endpoint.ts";
import { logCompaction, PAGES, readPage, readPageTool, TASK, WINDOW } from "./support/task.ts";

const endpoint = await openEndpoint(startGemini);
const { baseURL: baseUrl, ...key } = endpoint.settings;
const client = withCompaction(
  new GoogleGenAI(baseUrl ? { ...key, vertexai: false, httpOptions: { baseUrl } } : {}),
  {
    window: WINDOW,
    onEvent: logCompaction,
  },
);

const { parameters, ...readTool } = readPageTool;
const contents: Content[] = [{ role: "user", parts: [{ text: TASK }] }];
const request = {
  model: flags.model ?? "gemini-3.8-flash",
  contents,
  config: {
    maxOutputTokens: 1000,
    tools: [
      { functionDeclarations: [{ ...readTool, parametersJsonSchema: parameters }] },
      recallTool.generateContent,
    ],
  },
};

for (let step = 0; step < 2 * PAGES; step++) {
  const response = await client.models.generateContent(request);
  const turn = response.candidates?.[0]?.content;
  if (!turn || !response.functionCalls) {
    console.log(response.text);
    break;
  }
  contents.push(turn);

  const parts: Part[] = [];
  for (const { args, ...call } of response.functionCalls) {
    const output = call.name === "recall" ? await recall(client, request, args) : readPage(args);
    parts.push({ functionResponse: { ...call, response: { output } } });
  }
  contents.push({ role: "user", parts });
}
await endpoint.close();
