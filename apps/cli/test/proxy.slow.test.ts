import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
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
  child.stderr.on("data", (text) => {
    log += text;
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
  return { child, send, log: () => log };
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
