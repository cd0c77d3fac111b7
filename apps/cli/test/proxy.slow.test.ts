import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startOpenAI } from "@contextfold/emulators";
import { expect, it, onTestFinished } from "vitest";
import { missingRedis, startRedis } from "../../../scripts/local-servers/index.ts";
import { prose } from "../../../tests/support/text.ts";
import { scratch } from "./support.ts";

const MAIN = `const { main } = await import(${JSON.stringify(join(import.meta.dirname, "../src/main.ts"))});
process.exitCode = await main(process.argv.slice(1), process);`;

async function startProxy(upstream, env, ...flags) {
  const args = ["proxy", "--port", "0", "--upstream", upstream, "--window", "4k", ...flags];
  const child = spawn(
    process.execPath,
    ["--conditions=@contextfold/source", "--input-type=module", "-e", MAIN, "--", ...args],
    { env },
  );
  onTestFinished(() => void child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const [url] = /http:\S+/.exec(await once(child.stdout, "data"));
  const send = (turns, more) => {
    const messages = Array.from({ length: 2 * turns + 1 }, (_, n) => ({
      role: n % 2 ? "assistant" : "user",
      content: prose(150, n),
    }));
    const body = JSON.stringify({ model: "m", messages, ...more });
    return fetch(`${url}/v1/chat/completions`, {
      method: "POST",
      headers: { authorization: "Bearer key-1234" },
      body,
    });
  };
  return { child, url, send, log: () => log };
}

const summariesOf = ({ exchanges }) =>
  exchanges.map(({ body }) => JSON.stringify(body)).filter((body) => body?.includes("<summary-input>"));

it("drains on SIGTERM, logs no key, and finds its checkpoints after a restart", async () => {
  await using emulator = await startOpenAI({ window: 4000, streamDelay: 20 });
  const env = { XDG_STATE_HOME: scratch()("") };
  const first = await startProxy(emulator.url, env);
  const response = await first.send(12, { stream: true });
  const exit = once(first.child, "close");
  first.child.kill("SIGTERM");
  expect(await response.text()).toMatch(/data: \[DONE\]\s*$/);
  expect(await exit).toEqual([0, null]);
  expect(first.log()).toMatch(/compacted [\d,]+ tokens/);
  expect(first.log()).not.toContain("key-1234");

  const [view, paid] = [emulator.exchanges.at(-1).body.messages, summariesOf(emulator)];
  await (await (await startProxy(emulator.url, env)).send(12)).text();
  expect([emulator.exchanges.at(-1).body.messages, summariesOf(emulator)]).toEqual([view, paid]);
});

it("two proxies on Redis act as one, and killing one costs no second summary", async ({ skip }) => {
  const missing = missingRedis();
  skip(missing !== undefined, missing);
  const redis = await startRedis();
  onTestFinished(() => redis.close());
  await using emulator = await startOpenAI({ window: 4000 });
  const [one, other] = await Promise.all(
    [1, 2].map(() => startProxy(emulator.url, {}, "--redis", redis.url)),
  );
  const statusOf = async (proxy, turns) => {
    const response = await proxy.send(turns);
    await response.text();
    return response.status;
  };

  expect(await Promise.all([statusOf(one, 12), statusOf(other, 12)])).toEqual([200, 200]);
  for (let turns = 13; turns < 25; turns++) expect(await statusOf(one, turns)).toBe(200);
  const paid = summariesOf(emulator).length;
  one.child.kill("SIGKILL");
  expect(await statusOf(other, 24)).toBe(200);
  expect(summariesOf(emulator)).toHaveLength(paid);
  for (let turns = 25; turns < 40; turns++) expect(await statusOf(other, turns)).toBe(200);
  const all = summariesOf(emulator);
  expect(all.length).toBeGreaterThan(paid);
  expect(new Set(all).size).toBe(all.length);
});

it("serves Prometheus to all, the bill to its owner, and spans to a collector", async () => {
  await using emulator = await startOpenAI({ window: 4000 });
  const exported = {};
  const collector = createServer(async (incoming, outgoing) => {
    exported[incoming.url] = (exported[incoming.url] ?? "") + (await text(incoming));
    outgoing.end();
  }).listen(0, "127.0.0.1");
  await once(collector, "listening");
  onTestFinished(() => void collector.close());
  const env = {
    XDG_STATE_HOME: scratch()(""),
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
  };
  const { child, url, send, log } = await startProxy(emulator.url, env);
  await (await send(12)).text();

  const metrics = await (await fetch(`${url}/_contextfold/metrics`)).text();
  const { inputTokens } = emulator.exchanges.at(-1);
  expect(metrics).toMatch(new RegExp(`^gen_ai_client_token_usage_sum\\{.*"input".*\\} ${inputTokens}$`, "m"));
  const [address] = /http:\S+\/page\/\w+/.exec(log());
  expect(await (await fetch(address)).text()).toMatch(/1 request and 1 compaction.*&lt;conversation-record/s);
  for (const guess of ["page", "page/", `page/${"0".repeat(32)}`])
    expect((await fetch(`${url}/_contextfold/${guess}`)).status).toBe(404);

  child.kill("SIGTERM");
  await once(child, "close");
  expect(exported["/v1/traces"]).toContain("contextfold compact");
  expect(exported["/v1/metrics"]).toContain("gen_ai.client.token.usage");
  expect(metrics + Object.values(exported)).not.toMatch(new RegExp(`key-1234|${prose(150, 0).slice(0, 30)}`));
});

it("with --observe, reports what it would have saved", async () => {
  await using emulator = await startOpenAI({ window: 100_000, minCacheTokens: 100 });
  const { send, log } = await startProxy(emulator.url, { XDG_STATE_HOME: scratch()("") }, "--observe");
  for (let turns = 60; turns < 70; turns++) await (await send(turns)).text();
  expect(emulator.exchanges.map(({ body }) => body.messages.length)).toEqual(
    Array.from({ length: 10 }, (_, n) => 121 + 2 * n),
  );
  const page = await (await fetch(/http:\S+\/page\/\w+/.exec(log())[0])).text();
  expect(page).toMatch(/costs \d+% less.*No request was changed/s);
});
