import { EXIT, Failure } from "../failure.ts";
import type { Io } from "../io.ts";
import type { Access, Service, SummaryProvider } from "./services.ts";

export interface Choice {
  service: Service;
  model: string;
}

export interface Summarizer {
  provider: SummaryProvider;
  model: string;
  /** Named by `--base-url`. */
  isOwnServer: boolean;
  /** To be kept out of messages. */
  key: string | undefined;
}

/** A provider's key is for that provider, so a server named on the command line has a variable of its own. */
const OWN_KEY = "CONTEXTFOLD_API_KEY";
/** The SDKs insist on a key. */
const NO_KEY = "none";

/** Makes the client, or names what is missing for it. Sends nothing. */
export async function connect(
  { service, model }: Choice,
  baseUrl: string | undefined,
  env: Io["env"],
): Promise<Summarizer> {
  const isOwnServer = baseUrl !== undefined;
  const key = findKey(isOwnServer ? [OWN_KEY] : service.keyVariables, env);
  const given = baseUrl ?? (env[service.urlVariable]?.trim() || undefined);
  const url =
    given === undefined ? undefined : checkedUrl(isOwnServer ? "--base-url" : service.urlVariable, given);

  if (!key && !isOwnServer) {
    const remedy = `set ${service.keyVariables.join(" or ")}, or name a server with --base-url`;
    throw new Failure(`--summarizer needs a key (${remedy})`, EXIT.usage);
  }

  const create = await service.load();
  const withheld = isOwnServer ? headersToWithhold(service, env) : undefined;
  return { provider: create({ apiKey: key ?? NO_KEY, url, withheld }), model, isOwnServer, key };
}

function findKey(variables: readonly string[], env: Io["env"]): string | undefined {
  const name = variables.find((variable) => env[variable]?.trim());
  const key = name && env[name]?.trim();
  // Node's own error for an invalid header would print the key.
  if (key && /[^ -~]/.test(key)) throw new Failure(`${name} holds a character that no key has`, EXIT.usage);
  return key;
}

/** The URL is never quoted, since it may hold a secret. */
function checkedUrl(origin: string, text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Failure(`${origin} must be a URL that starts with http:// or https://`, EXIT.usage);
  if (url.username || url.password || url.search || url.hash)
    throw new Failure(`${origin} must hold no user name, password, query or fragment`, EXIT.usage);
  return url.origin + url.pathname.replace(/\/+$/, "");
}

function headersToWithhold({ headersVariable = "" }: Service, env: Io["env"]): Access["withheld"] {
  const names = env[headersVariable]?.match(/^[^:\n]+(?=:)/gm) ?? [];
  return Object.fromEntries(names.map((name) => [name.trim(), null]));
}
