import { randomBytes } from "node:crypto";
import type { CompactionEvent, Store } from "@contextfold/core";
import type { Command } from "commander";
import { printable } from "../display/escape.ts";
import { describeEvent } from "../display/proxy.ts";
import { type Io, onSignals } from "../io.ts";
import { startWithFlags } from "../proxy/start.ts";
import { numberIn } from "./flags.ts";
import { type ProxyFlags, withProxyFlags } from "./proxy-flags.ts";

interface ServerFlags extends ProxyFlags {
  port: number;
  host: string;
  drain: number;
}

const REFRESH_SECONDS = 15;
const PAGE_HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "cache-control": "no-store",
  "x-frame-options": "DENY",
};

const EXAMPLES = `
Examples:
  contextfold proxy
  contextfold proxy --port 8787 --upstream http://127.0.0.1:11434 --window 32k

Then give your client http://127.0.0.1:8787 in place of the server's origin.`;

export function addProxy(program: Command, io: Io): void {
  const command = program
    .command("proxy")
    .summary("keep any client's conversations inside the window")
    .description(
      "Serve Messages, Chat Completions, Responses, generateContent and Interactions, and keep each conversation " +
        "inside the window. Everything else is passed on.",
    )
    .option("-p, --port <number>", "0 takes any free port", numberIn("--port", 0, 65_535), 8787)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option(
      "--drain <seconds>",
      "how long replies may go on after SIGTERM",
      numberIn("--drain", 0, 86_400),
      300,
    );
  withProxyFlags(command)
    .addHelpText("after", EXAMPLES)
    .action((flags: ServerFlags) => serve(flags, io));
}

async function serve(flags: ServerFlags, io: Io): Promise<void> {
  const { port, host, upstream } = flags;
  const log = (line: string | undefined): unknown => line && io.stderr.write(`contextfold: ${line}\n`);
  const [{ LiveBill }, { startTelemetry }] = await Promise.all([
    import("../bill/live.ts"),
    import("../proxy/telemetry.ts"),
  ]);
  const [bill, telemetry] = [new LiveBill(flags.observe === true), await startTelemetry(io.env)];
  const onEvent = (event: CompactionEvent): void => {
    log(describeEvent(event));
    telemetry.onEvent(event);
    bill.onEvent(event);
  };
  // The page shows what the model saw, so its address is a secret that only the owner is told.
  const page = `page/${randomBytes(16).toString("hex")}`;
  const routes = {
    metrics: telemetry.scrape,
    [page]: () => new Response(bill.render(REFRESH_SECONDS), { headers: PAGE_HEADERS }),
  };
  const watch = (store: Store): Store => telemetry.instrument(bill.watching(store));
  const proxy = await startWithFlags(flags, { port, host, upstream, onEvent, routes }, io.env, watch);

  const signalled = Promise.withResolvers<unknown>();
  const stopListening = onSignals(io, ["SIGINT", "SIGTERM"], signalled.resolve);
  io.stdout.write(`contextfold: listening on ${proxy.url}\n`);
  const origin = URL.parse(upstream ?? "")?.origin ?? "each API's own provider";
  log(printable(`requests go to ${origin}, and checkpoints to ${proxy.place}`));
  log(`the bill is at ${proxy.url}/_contextfold/${page}`);
  await signalled.promise;
  // A second signal ends the process at once.
  stopListening();
  log("finishing the replies under way");
  await proxy.close(1000 * flags.drain);
  await telemetry.close();
}
