import { createHash } from "node:crypto";
import { HOST, type LocalServer, launch, MODEL_FILE, type ServerOptions } from "./launch.ts";
import { MODEL } from "./model/index.ts";
import { GO_TEMPLATE } from "./model/templates.ts";
import { OLLAMA } from "./programs.ts";

/** Starts Ollama with the model created. Ollama loads it on the first request that needs it. */
export function startOllama(options: ServerOptions = {}): Promise<LocalServer> {
  return launch(
    {
      program: OLLAMA,
      command: ({ port, window }) => ({
        args: ["serve"],
        env: { OLLAMA_HOST: `${HOST}:${port}`, OLLAMA_CONTEXT_LENGTH: String(window), OLLAMA_NO_CLOUD: "1" },
      }),
      healthPath: "/api/version",
      setUp: createModel,
    },
    options,
  );
}

async function createModel(origin: string, file: Buffer, signal: AbortSignal): Promise<void> {
  async function post(path: string, body: Buffer | string): Promise<void> {
    const response = await fetch(origin + path, { method: "POST", body, signal });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status} ${text}`);
  }

  const digest = `sha256:${createHash("sha256").update(file).digest("hex")}`;
  await post(`/api/blobs/${digest}`, file);
  await post(
    "/api/create",
    JSON.stringify({
      model: MODEL,
      files: { [MODEL_FILE]: digest },
      template: GO_TEMPLATE,
      parameters: { num_thread: 1 },
      stream: false,
    }),
  );
}
