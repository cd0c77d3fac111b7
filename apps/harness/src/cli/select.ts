import { valueAt } from "@contextfold/core/adapter";
import { type Driver, nameOf } from "../drivers/driver.ts";
import { drivers } from "../drivers/index.ts";
import { SCENARIOS } from "../scenarios/index.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import { emulatedTarget } from "../targets/emulated.ts";
import { serverTarget } from "../targets/server.ts";
import type { Target } from "../targets/target.ts";
import { VENDORS, vendorOf } from "../targets/vendors.ts";
import type { Flags } from "./flags.ts";
import { type Io, UsageError } from "./io.ts";

export function selectScenarios({ scenario }: Flags): Scenario[] {
  return matching(SCENARIOS, ({ name }) => name, scenario, "scenario");
}

export async function selectTargets(flags: Flags, env: Io["env"]): Promise<Target[]> {
  const { live, baseUrl, keyVariable, provokeOverflow, window } = flags;
  if (provokeOverflow && !live)
    throw new UsageError("--provoke-overflow needs --live. Other targets are always sent too much.");
  if (keyVariable && (live || !baseUrl))
    throw new UsageError("--key-variable needs --base-url, and does not go with --live.");

  // Neither value is repeated in an error, since either may hold a key by mistake.
  const url = URL.parse(baseUrl ?? "");
  if (
    baseUrl !== undefined &&
    (!/^https?:$/.test(url?.protocol ?? "") || url?.search || url?.username || url?.password)
  )
    missing("--base-url takes a URL that starts with http:// or https://, without a query or a password.");

  const kind = live ? "live" : baseUrl ? "local" : "emulated";
  const all: Driver[] = [...Object.values(drivers), ...(await optionalDrivers(flags))].filter(
    ({ api }) => kind !== "local" || !api.startsWith("gemini"),
  );
  const chosen = matching(all, (driver) => `${kind}/${nameOf(driver)}`, flags.target, "target");
  if (live) return liveTargets(chosen, flags, env);
  if (!baseUrl)
    return chosen.map((driver) => emulatedTarget(driver, { model: modelFor(driver, flags), window }));

  const apiKey =
    keyVariable && (env[keyVariable] || missing("--key-variable takes the name of a variable that is set."));
  return chosen.map((driver) => {
    const model = modelFor(driver, flags) ?? missing("--base-url needs --model.");
    return serverTarget(driver, { url: urlFor(driver, baseUrl), model, apiKey, window });
  });
}

/** The AI SDK's targets run only when they are named, since its packages need not be installed. */
async function optionalDrivers({ target = [] }: Flags): Promise<Driver[]> {
  if (!target.some((name) => name.includes("ai-sdk"))) return [];
  try {
    return (await import("../drivers/ai-sdk.ts")).aiSdkDrivers;
  } catch (error) {
    if (valueAt(error, "code") !== "ERR_MODULE_NOT_FOUND") throw error;
    return missing(
      "The ai-sdk targets need @contextfold/ai-sdk, ai, @ai-sdk/anthropic and @ai-sdk/openai. Install them.",
    );
  }
}

/** A provider without a key is left out, unless it was asked for by name. A dry run needs none. */
function liveTargets(chosen: readonly Driver[], flags: Flags, env: Io["env"]): Target[] {
  const keyOf = (driver: Driver): string | undefined =>
    vendorOf(driver)
      .keyVariables.map((name) => env[name]?.trim())
      .find(Boolean);
  const keyed = chosen.filter(keyOf);
  const isIncomplete = keyed.length === 0 || (flags.target && keyed.length < chosen.length);
  if (isIncomplete && !flags.dryRun) {
    const names = new Set(
      chosen.filter((driver) => !keyOf(driver)).map((driver) => vendorOf(driver).keyVariables.at(-1)),
    );
    missing(`--live needs a key: set ${[...names].join(flags.target ? " and " : " or ")}.`);
  }
  const used = isIncomplete ? chosen : keyed;
  const isSeveral = new Set(used.map(vendorOf)).size > 1;
  if (isSeveral && flags.model?.some((model) => !ownerOf(model)))
    missing("Several providers are selected. Write --model PROVIDER=NAME, or choose one with --target.");
  // One provider's key must not go to another's address.
  if (isSeveral && flags.baseUrl) missing("With --live, --base-url needs --target to choose one provider.");

  return used.map((driver) => {
    const url = flags.baseUrl
      ? urlFor(driver, flags.baseUrl)
      : env[vendorOf(driver).urlVariable] || undefined;
    return {
      name: `live/${nameOf(driver)}`,
      driver,
      model: modelFor(driver, flags) ?? vendorOf(driver).model,
      isPaid: true,
      open: async () => ({ url, apiKey: keyOf(driver) ?? "", window: flags.window }),
    };
  });
}

function modelFor(driver: Driver, { model = [] }: Flags): string | undefined {
  const { name } = vendorOf(driver);
  return (
    model.findLast((given) => ownerOf(given) === name)?.slice(name.length + 1) ??
    model.findLast((given) => !ownerOf(given))
  );
}

function ownerOf(model: string): string | undefined {
  if (!model.includes("=")) return undefined;
  const names = VENDORS.map(({ name }) => name);
  return (
    names.find((name) => model.startsWith(`${name}=`)) ??
    missing(`The provider in --model must be one of ${names.join(", ")}.`)
  );
}

/** One URL serves for all APIs, with or without its `/v1`. */
function urlFor(driver: Driver, baseUrl: string): string {
  const url = baseUrl.replace(/\/+$/, "");
  const { basePath } = vendorOf(driver);
  if (!basePath) return url.replace(/\/v1$/, "");
  return new URL(url).pathname === "/" ? url + basePath : url;
}

/** A filter that is a whole name, or all of it after the slash, selects only that. */
function matching<Thing>(
  things: readonly Thing[],
  labelOf: (thing: Thing) => string,
  filters: readonly string[] | undefined,
  noun: string,
): Thing[] {
  const selected = (filters ?? [""]).flatMap((filter) => {
    const exact = things.filter((thing) => `/${labelOf(thing)}`.endsWith(`/${filter}`));
    const found = exact.length > 0 ? exact : things.filter((thing) => labelOf(thing).includes(filter));
    return found.length > 0
      ? found
      : missing(`No ${noun} matches "${filter}". Choose from ${things.map(labelOf).join(", ")}.`);
  });
  return things.filter((thing) => selected.includes(thing));
}

function missing(message: string): never {
  throw new UsageError(message);
}
