import { toResponseInputItems } from "openai/lib/responses/ResponseInputItems";
import { model, prose } from "./support.ts";

export const chain = { chain: true };
export const SETTINGS = { model, instructions: "Be brief.", reasoning: { effort: "low" } };

export async function turn(client, input, { stream = false, extra = {}, options = {}, tokens = 200 } = {}) {
  input.push({ role: "user", content: prose(tokens, input.length) });
  const request = { ...SETTINGS, ...extra, input };
  const response = await (stream
    ? client.responses.stream(request, options).finalResponse()
    : client.responses.create(request, options));
  input.push(...toResponseInputItems(response.output));
  return input;
}
