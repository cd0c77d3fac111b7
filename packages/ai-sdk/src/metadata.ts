import { valueAt } from "@contextfold/core/adapter";
import type { MessagePart, ProviderOptions } from "./sdk-types.ts";

// One maker's options come under many names: `openai` or `azure`, `google` or `vertex`, or one that the caller chose.
// So an option is looked up by its own name under every provider key.

/** A call, a tool, a message, a part or a tool's output. */
export interface Annotated {
  providerOptions?: ProviderOptions | undefined;
}

export function optionOf({ providerOptions }: Annotated, ...names: readonly string[]): unknown {
  for (const options of Object.values(providerOptions ?? {}))
    for (const name of names) if (valueAt(options, name)) return options[name];
  return undefined;
}

/** Gives the named options another value wherever they are set. `undefined` takes them out. */
export function withOption<Holder extends Annotated>(
  holder: Holder,
  names: readonly string[],
  value: string | undefined,
): Holder {
  if (!optionOf(holder, ...names)) return holder;
  const changed = Object.entries(holder.providerOptions ?? {}).map(([provider, options]) => [
    provider,
    Object.fromEntries(
      Object.entries(options ?? {}).flatMap(([name, old]) =>
        names.includes(name) ? (value === undefined ? [] : [[name, value]]) : [[name, old]],
      ),
    ),
  ]);
  return { ...holder, providerOptions: Object.fromEntries(changed) };
}

export function withoutOption<Holder extends Annotated>(holder: Holder, ...names: readonly string[]): Holder {
  return withOption(holder, names, undefined);
}

/** Applies `change` to everything that can hold options: the part, and a result's output or each piece of it. */
export function changeHolders(
  part: MessagePart,
  change: <Holder extends Annotated>(holder: Holder) => Holder,
): MessagePart {
  if (part.type !== "tool-result") return change(part);
  const { output } = part;
  return {
    ...change(part),
    output: output.type === "content" ? { ...output, value: output.value.map(change) } : change(output),
  };
}
