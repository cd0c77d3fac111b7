import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { prose } from "../../../tests/support/text.ts";
import { startProxy } from "../src/index.ts";

export const CHAT = "/v1/chat/completions";
export const SUMMARY = "Goal: count the lamps in every room.";

export function completion(content) {
  return JSON.stringify({ choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }] });
}

export const isSummaryCall = ({ body }) => body.includes("<summary-input>");

export function chat(turns, more = {}) {
  const messages = Array.from({ length: 2 * turns + 1 }, (_, index) => ({
    role: index % 2 ? "assistant" : "user",
    content: `Message ${index}. ${prose(150, index)}`,
  }));
  return { model: "m", messages, ...more };
}

/** A server that keeps each request as it came. `answer` may leave a request to the default by returning `false`. */
export async function startUpstream(answer = () => false) {
  const received = [];
  const server = createServer(async (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    const call = { url, method, headers, body: await buffer(incoming), closed: once(outgoing, "close") };
    received.push(call);
    if ((await answer(outgoing, call)) !== false) return;
    outgoing
      .setHeader("content-type", "application/json")
      .end(completion(isSummaryCall(call) ? SUMMARY : "Fine."));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const turns = () => received.filter((call) => call.method === "POST" && !isSummaryCall(call));
  return { url: `http://127.0.0.1:${server.address().port}`, received, turns, last: () => received.at(-1) };
}

export async function startBoth(options = {}, answer?) {
  const upstream = await startUpstream(answer);
  const warnings = [];
  const onEvent = (event) => event.type === "warning" && warnings.push(event);
  const proxy = await startProxy({ upstream: upstream.url, port: 0, window: 4000, onEvent, ...options });
  onTestFinished(() => proxy.close(0));

  /** Resolves as soon as the headers are there. Unlike `fetch`, it changes nothing either way. */
  const open = async (path, body, { method = body === undefined ? "GET" : "POST", ...headers } = {}) => {
    const bytes =
      body === undefined || typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body);
    const outgoing = request(proxy.url, { path, method, headers, agent: false });
    const [response] = await once(outgoing.on("error", () => {}).end(bytes), "response");
    return response;
  };
  const send = async (...args) => {
    const response = await open(...args);
    return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
  };
  return { upstream, proxy, warnings, open, send };
}
