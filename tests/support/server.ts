import { count } from "./count.ts";
import type { Dialect } from "./dialects/index.ts";

export function json(body: unknown, status = 200): Response {
  return new Response(JSON.stringify(body), { status, headers: { "content-type": "application/json" } });
}

/**
 * A stand-in provider behind the official SDK, reached through its `fetch` option and no socket.
 * It counts with o200k, scaled by `density`, and refuses what is invalid or too long.
 */
export function standIn(dialect: Dialect, { window, density = 1, intercept = (_body) => undefined }) {
  const accepted = [];
  const refused = [];
  const invalid = [];
  const transmit = dialect.connect(async (_url, { body }) => {
    const request = JSON.parse(body);
    const tokens = Math.round(density * count(request));
    const problems = dialect.problems(dialect.items(request));
    invalid.push(...problems);
    const refusal =
      intercept(request) ??
      (problems.length > 0 ? json({ error: { message: problems.join("; ") } }, 400) : undefined) ??
      (tokens > window ? json(dialect.overflow(tokens, window), 400) : undefined);
    (refusal ? refused : accepted).push(request);
    return refusal ?? json(dialect.reply(tokens));
  });
  return { transmit, accepted, refused, invalid };
}
