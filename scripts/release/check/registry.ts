import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startChild } from "../../local-servers/child.ts";
import { freePort, HOST } from "../../local-servers/launch.ts";
import { TOOLS } from "./run.ts";

/** With no uplink, it asks no other registry and passes nothing on. */
const CONFIG = {
  storage: "./storage",
  uplinks: {},
  packages: { "@contextfold/*": { access: "$all", publish: "$all" } },
  web: { enable: false },
  log: { type: "stdout", level: "warn" },
};

/** An empty verdaccio on the loopback address. */
export async function startRegistry(scratch: string): Promise<{ url: string; stop(): Promise<void> }> {
  mkdirSync(scratch);
  writeFileSync(join(scratch, "config.yaml"), JSON.stringify(CONFIG));
  const url = `http://${HOST}:${await freePort()}/`;
  const verdaccio = join(TOOLS, "node_modules/.bin/verdaccio");
  const child = await startChild(verdaccio, ["--config", "config.yaml", "--listen", url], {
    scratch,
    env: { PATH: process.env.PATH ?? "", HOME: scratch },
  });
  for (const deadline = Date.now() + 60_000; Date.now() < deadline && !child.ending(); await sleep(200)) {
    const response = await fetch(`${url}-/ping`).catch(() => undefined);
    if (response?.ok) return { url, stop: child.stop };
  }
  await child.stop();
  throw new Error(`verdaccio did not start:\n${child.log()}`);
}
