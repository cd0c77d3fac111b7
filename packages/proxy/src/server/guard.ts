import { refuse } from "../apis/vendors.ts";
import type { Handler } from "../handler.ts";

export function isLoopback(hostname: string | undefined): boolean {
  return /^(?:localhost|(?:::ffff:)?127(?:\.\d{1,3}){3}|\[::1\]|::1)$/.test(hostname ?? "");
}

/** A web page can reach loopback, also under a name of its own that it points there. Its requests show where it is from. */
export function onlyFromLoopback(handler: Handler): Handler {
  return async (request) => {
    const origin = request.headers.get("origin");
    const sources = [
      `http://${request.headers.get("host")}`,
      request.url,
      ...(origin === null ? [] : [origin]),
    ];
    if (sources.every((source) => isLoopback(URL.parse(source)?.hostname))) return handler(request);
    return refuse(request, 403, "This proxy listens on loopback, and refuses a foreign Host or Origin.");
  };
}
