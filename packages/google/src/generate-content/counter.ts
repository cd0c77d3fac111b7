import type { Counter } from "@contextfold/core";
import type { Connection } from "../connection.ts";
import { countTokens } from "../counter.ts";
import type { Content, ContentParams } from "../sdk-types.ts";
import { toContents } from "./format.ts";

export function counter(connection: Connection): Counter<ContentParams> {
  return {
    async countRequest({ model, contents, config = {} }, signal) {
      const system = config.systemInstruction ? toContents(config.systemInstruction) : [];
      const tools = await Promise.all(
        (config.tools ?? []).map((tool) => ("callTool" in tool ? tool.tool() : tool)),
      );
      const turns = [...system.map((content) => ({ ...content, role: "user" })), ...toContents(contents)];
      const preamble = [...tools, config.responseSchema ?? config.responseJsonSchema];
      return countTokens(connection, { model, preamble, contents: turns as Content[] }, signal);
    },
  };
}
