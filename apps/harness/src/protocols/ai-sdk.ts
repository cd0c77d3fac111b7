import { asString, valueAt } from "@contextfold/core/adapter";
import { anthropicProtocol } from "./anthropic.ts";
import { listAt, textOf } from "./json.ts";
import { responsesProtocol } from "./openai.ts";
import type { Protocol } from "./protocol.ts";

// The AI SDK's providers spell the same requests in their own way.

/** It joins neighbouring user messages into one. They are read apart again, after each text. */
export const joinedMessagesProtocol: Protocol = {
  ...anthropicProtocol,
  read(body) {
    const messages = listAt(body, "messages").flatMap((message) => {
      if (message.role !== "user") return message;
      const runs: unknown[][] = [[]];
      for (const block of listAt(message, "content")) {
        runs.at(-1)?.push(block);
        if (block.type === "text") runs.push([]);
      }
      return runs.flatMap((content) => (content.length > 0 ? { ...message, content } : []));
    });
    return anthropicProtocol.read({ ...Object(body), messages });
  },
};

/** It sends the instructions as the first item, and stored reasoning as a reference. */
export const referencingResponsesProtocol: Protocol = {
  ...responsesProtocol,
  read(body) {
    const [instructions, ...rest] = listAt(body, "input");
    const hasInstructions = instructions?.role === "system" || instructions?.role === "developer";
    const input = (hasInstructions ? rest : listAt(body, "input")).map((item) =>
      asString(valueAt(item, "id"))?.startsWith("rs_") ? { ...item, type: "reasoning" } : item,
    );
    return responsesProtocol.read({
      ...Object(body),
      input,
      instructions: hasInstructions ? textOf(instructions.content) : undefined,
    });
  },
};
