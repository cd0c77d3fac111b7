export type Api = "anthropic" | "openai-chat" | "openai-responses" | "gemini" | "gemini-interactions";

/** An endpoint whose body is a conversation. */
export interface Route {
  api: Api;
  /** The base URL, as the API's SDK takes it. */
  base: string;
  /** Set where the path names the model and the body does not. */
  model: string | undefined;
  /** The endpoint only counts tokens. */
  isCount: boolean;
}

/** Only the end of a path is matched, since gateways put their own segments first. */
const ENDINGS: Record<Api, RegExp> = {
  anthropic: /\/v1\/messages(?<count>\/count_tokens)?\/?$/,
  "openai-chat": /\/chat\/completions\/?$/,
  "openai-responses": /\/responses(?:\/compact|(?<count>\/input_tokens))?\/?$/,
  gemini:
    /\/models\/(?<model>[^/]+)(?::|%3A)(?:generateContent|streamGenerateContent|(?<count>countTokens))$/,
  "gemini-interactions": /(?<=\/v1\w*)\/interactions\/?$/,
};

export function routeOf(method: string, { origin, pathname }: URL): Route | undefined {
  for (const [api, ending] of method === "POST" ? Object.entries(ENDINGS) : []) {
    const match = ending.exec(pathname);
    if (!match) continue;
    const { model, count } = match.groups ?? {};
    return { api: api as Api, base: origin + pathname.slice(0, match.index), model, isCount: Boolean(count) };
  }
  return undefined;
}
