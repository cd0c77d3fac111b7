import { once } from "node:events";
import { constants } from "node:os";
import { valueAt } from "@contextfold/core/adapter";
import { Failure, reasonOf } from "../failure.ts";
import { type Io, onSignals } from "../io.ts";
import type { Launch } from "./wiring.ts";

/** Leaves the terminal to the program, and resolves to its exit code as a shell would give it. */
export async function runProgram(name: string, { args, env, finish }: Launch, io: Io): Promise<number> {
  const { spawn } = await import("cross-spawn");
  const child = spawn(name, args, { stdio: "inherit", env: { ...io.env, ...bypassing(io.env), ...env } });
  const stopListening = onSignals(io, ["SIGINT", "SIGTERM", "SIGHUP"], (signal) => {
    // A terminal sends Ctrl-C to the program itself, and a second one would end many agents.
    if (signal !== "SIGINT" || !(io.stdin.isTTY || io.stderr.isTTY)) child.kill(signal);
  });
  try {
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } catch (error) {
    throw new Failure(
      `cannot run ${name}: ${reasonOf(error)}`,
      valueAt(error, "code") === "ENOENT" ? 127 : 126,
    );
  } finally {
    stopListening();
    finish?.();
  }
}

/** A company's HTTP proxy cannot reach ours. */
function bypassing(env: Io["env"]): Launch["env"] {
  if (!Object.keys(env).some((name) => /^(?:https?|all)_proxy$/i.test(name))) return {};
  const others = env.no_proxy ?? env.NO_PROXY;
  const hosts = others === "*" ? others : [others, "127.0.0.1"].filter(Boolean).join(",");
  return { no_proxy: hosts, NO_PROXY: hosts };
}
