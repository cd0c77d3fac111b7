import { MODEL, prose, said, stepsOf } from "./support.ts";

const tools = [
  {
    type: "function",
    name: "lookup",
    parameters: { type: "object", properties: { id: { type: "string" } } },
  },
];

export const isChained = ({ body }) => body.previous_interaction_id !== undefined;

/** Makes a function that says something, and answers the calls that follow. */
export function speaker(stream) {
  return async (client, input, text, { options, ...params } = {}) => {
    input.push(said(text));
    for (;;) {
      const reply = await client.interactions.create(
        { model: MODEL, input, tools, stream, ...params },
        options,
      );
      const steps = stream ? stepsOf(await Array.fromAsync(reply)) : reply.steps;
      const calls = steps.filter(({ type }) => type === "function_call");
      input.push(
        ...steps,
        ...calls.map(({ id }) => ({ type: "function_result", call_id: id, result: prose(id, 5) })),
      );
      if (calls.length === 0) return;
    }
  };
}
