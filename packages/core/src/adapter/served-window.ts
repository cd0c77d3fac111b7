import { asCount, recordsIn, valueAt } from "../util/values.ts";

/** An SDK's client, which can send to any path or URL. */
interface HttpClient {
  get(url: string, options: object): PromiseLike<unknown>;
  post(url: string, options: object): PromiseLike<unknown>;
}

/** Paths start at the server's root, before any `/v1`. A request with a body is a POST, and a failed one gives `undefined`. */
type AskServer = (path: string, body?: object) => Promise<unknown>;

const LOOKUP_MS = 5000;

/** Where model lists state the window that is served, as opposed to the one that the model was trained for. */
const WINDOW_FIELDS = [
  ["meta", "n_ctx"],
  ["max_model_len"],
  ["top_provider", "context_length"],
  ["context_length"],
  ["context_window"],
  ["max_input_tokens"],
];

/**
 * The window of a model on a self-hosted server or a gateway that lists its models at `listUrl`, if it tells.
 * `options` are the SDK's request options.
 */
export async function servedWindow(
  client: HttpClient,
  listUrl: string,
  model: string,
  options: object,
): Promise<number | undefined> {
  const root = listUrl.replace(/(?:\/v1)?\/models$/, "");
  const once = { ...options, maxRetries: 0 };
  const ask: AskServer = (path, body) =>
    Promise.resolve(
      body
        ? client.post(root + path, { ...once, body })
        : client.get(root + path, { ...once, timeout: LOOKUP_MS }),
    ).catch(() => undefined);

  const models = recordsAt(await ask(listUrl.slice(root.length)), "data");
  // A server with a single model loaded answers to any name.
  const [sole] = models.length === 1 && valueAt(models[0], "meta", "n_ctx") ? models : [];
  const entry = models.find(({ id }) => isNamed(id, model)) ?? sole;
  if (!entry) return undefined;
  const listed = WINDOW_FIELDS.map((path) => asCount(valueAt(entry, ...path))).find(Boolean);
  return listed ?? (await runningWindow(model, ask)) ?? (await loadedWindow(model, ask));
}

/** Ollama cuts long prompts silently, and tells the window only of a running model. The request would load it anyway. */
async function runningWindow(model: string, ask: AskServer): Promise<number | undefined> {
  const windowIn = (running: unknown): number | undefined =>
    asCount(recordsAt(running, "models").find(({ name }) => isNamed(name, model))?.context_length);
  const running = await ask("/api/ps");
  if (!Array.isArray(valueAt(running, "models")) || windowIn(running)) return windowIn(running);
  await ask("/api/generate", { model });
  return windowIn(await ask("/api/ps"));
}

/** LM Studio lists each model with its loaded instances. */
async function loadedWindow(model: string, ask: AskServer): Promise<number | undefined> {
  const instance = recordsAt(await ask("/api/v1/models"), "models")
    .flatMap((entry) => recordsAt(entry, "loaded_instances"))
    .find(({ id }) => id === model);
  return asCount(valueAt(instance, "config", "context_length"));
}

function isNamed(name: unknown, model: string): boolean {
  return name === model || name === `${model}:latest`;
}

function recordsAt(value: unknown, name: string): Record<string, unknown>[] {
  return recordsIn(valueAt(value, name));
}
