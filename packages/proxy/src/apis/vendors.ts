import { routeOf } from "./routes.ts";

type Vendor = "anthropic" | "openai" | "chatgpt" | "google";

const ORIGINS: Record<Vendor, string> = {
  anthropic: "https://api.anthropic.com",
  openai: "https://api.openai.com",
  chatgpt: "https://chatgpt.com",
  google: "https://generativelanguage.googleapis.com",
};

/** Whose API a request is for. Paths such as `/v1/models` are in all of them, so there the headers decide. */
function vendorOf({ method, headers, url }: Request): Vendor | undefined {
  const address = new URL(url);
  const api = routeOf(method, address)?.api;
  if (address.pathname.startsWith("/backend-api/")) return "chatgpt";
  if (api?.startsWith("gemini") || /^(?:\/upload)?\/v1(?:alpha|beta)\//.test(address.pathname))
    return "google";
  if (api) return api === "anthropic" ? "anthropic" : "openai";
  const authorization = headers.get("authorization");
  if (headers.has("anthropic-version") || headers.has("x-api-key") || authorization?.includes("sk-ant-"))
    return "anthropic";
  if (headers.has("x-goog-api-key") || address.searchParams.has("key")) return "google";
  return authorization ? "openai" : undefined;
}

export function providerOrigin(request: Request): string | undefined {
  const vendor = vendorOf(request);
  return vendor && ORIGINS[vendor];
}

/** Codex has one base URL for both kinds of account, and OpenAI's API refuses a ChatGPT login. */
export function forAccount(url: URL, headers: Headers): URL {
  const isLogin = headers.has("chatgpt-account-id") && url.href.startsWith(`${ORIGINS.openai}/v1/`);
  return isLogin
    ? new URL(url.href.replace(`${ORIGINS.openai}/v1`, `${ORIGINS.chatgpt}/backend-api/codex`))
    : url;
}

/** What Anthropic, OpenAI and Google call each status. */
const ERROR_NAMES = {
  403: ["permission_error", "invalid_request_error", "PERMISSION_DENIED"],
  404: ["not_found_error", "invalid_request_error", "NOT_FOUND"],
  413: ["request_too_large", "invalid_request_error", "INVALID_ARGUMENT"],
  426: ["invalid_request_error", "invalid_request_error", "FAILED_PRECONDITION"],
  502: ["api_error", "server_error", "UNAVAILABLE"],
} as const;

/** An error of our own, in the shape that the client's SDK reads. */
export function refuse(request: Request, status: keyof typeof ERROR_NAMES, reason: string): Response {
  const [anthropic, openai, google] = ERROR_NAMES[status];
  const message = `contextfold: ${reason}`;
  const vendor = vendorOf(request);
  if (vendor === "anthropic")
    return Response.json({ type: "error", error: { type: anthropic, message } }, { status });
  if (vendor === "google")
    return Response.json({ error: { code: status, message, status: google } }, { status });
  const code = status === 413 ? "request_too_large" : null;
  return Response.json({ error: { message, type: openai, param: null, code } }, { status });
}
