import { backgroundWork, isCompactionError, type Store } from "@contextfold/core";
import type { RunningProxy, ServerOptions } from "@contextfold/proxy";
import { optionsOf, type ProxyFlags } from "../commands/proxy-flags.ts";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import type { Io } from "../io.ts";
import { openProxyStore } from "./store.ts";

/** Starts a proxy with the store that the flags name. Closing it closes the store too. */
export async function startWithFlags(
  flags: ProxyFlags,
  own: Pick<ServerOptions, "port" | "host" | "upstream" | "onEvent" | "routes">,
  env: Io["env"],
  watch: (store: Store) => Store,
): Promise<RunningProxy & { place: string }> {
  const options = await optionsOf(flags, env);
  // The other commands start sooner without it.
  const { startProxy } = await import("@contextfold/proxy");
  const { store, place, close } = await openProxyStore(flags, env);
  const background = options.background ? backgroundWork() : undefined;
  const proxy = await startProxy({ ...options, ...own, store: watch(store), background }).catch(
    (error: unknown) => {
      close();
      if (isCompactionError(error)) throw new Failure(reasonOf(error), EXIT.usage);
      throw new Failure(`cannot listen on port ${own.port} of ${own.host}: ${reasonOf(error)}`);
    },
  );
  return {
    url: proxy.url,
    place,
    async close(drainMs) {
      await Promise.all([proxy.close(drainMs), background?.stop()]);
      close();
    },
  };
}
