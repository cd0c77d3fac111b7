import { HOST, type LocalServer, launch, MODEL_FILE, type ServerOptions } from "./launch.ts";
import { MODEL } from "./model/index.ts";
import { LLAMA_SERVER } from "./programs.ts";

/** Starts llama.cpp with the model loaded. It rounds the window up to a multiple of 256. */
export function startLlamaCpp(options: ServerOptions = {}): Promise<LocalServer> {
  return launch({ program: LLAMA_SERVER, command, healthPath: "/health" }, options);
}

function command({ port, window }: { port: number; window: number }): { args: string[] } {
  const args = [
    ["--model", MODEL_FILE, "--alias", MODEL, "--jinja"],
    ["--host", HOST, "--port", String(port), "--offline", "--no-ui"],
    ["--ctx-size", String(window), "--threads", "1"],
    // With one slot, concurrent requests queue and each has the whole window.
    ["--parallel", "1"],
    // Only the previous prompt is remembered, which makes cached token counts repeatable.
    ["--cache-ram", "0"],
  ];
  return { args: args.flat() };
}
