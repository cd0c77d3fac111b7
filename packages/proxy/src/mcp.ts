import { recallDefinition } from "@contextfold/core/adapter";
import { issueTicket } from "./results/recall.ts";

/** An MCP server whose one tool is recall. It has no state, and no access to any conversation. */
export async function createMcp(): Promise<(request: Request) => Promise<Response>> {
  const { createMcpHandler, Server } = await import("@modelcontextprotocol/server");
  const { name, description, parameters: inputSchema } = recallDefinition;
  const tool = {
    name,
    description,
    inputSchema,
    annotations: { readOnlyHint: true, openWorldHint: false },
    // Claude Code would otherwise hide the tool until the model searches for it.
    _meta: { "anthropic/alwaysLoad": true },
  };
  const handler = createMcpHandler(() => {
    const server = new Server({ name: "contextfold", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools: [tool] }));
    server.setRequestHandler("tools/call", ({ params }) =>
      params.name === name
        ? { content: [{ type: "text", text: issueTicket() }] }
        : { content: [{ type: "text", text: `The only tool is ${name}.` }], isError: true },
    );
    return server;
  });
  return (request) => handler.fetch(request);
}
