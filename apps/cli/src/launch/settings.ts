// An agent's settings are only ever read. A file that is missing or broken is left for the agent to complain about.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { isRecord } from "@contextfold/core/adapter";
import { parse } from "jsonc-parser";
import type { Invocation } from "./wiring.ts";

export type Settings = Record<string, unknown>;

export function readSettings(
  path: string | undefined,
  parseText: (text: string) => unknown = parse,
): Settings {
  try {
    const settings = path && parseText(new TextDecoder().decode(readFileSync(path)));
    return isRecord(settings) ? settings : {};
  } catch {
    return {};
  }
}

/** Later ones win, member by member. */
export function merged(...layers: readonly unknown[]): Settings {
  const all = new Map<string, unknown>();
  for (const [name, value] of layers.filter(isRecord).flatMap((layer) => Object.entries(layer)))
    all.set(name, isRecord(value) ? merged(all.get(name), value) : value);
  return Object.fromEntries(all);
}

export function homeOf({ env }: Invocation): string {
  return env.HOME || homedir();
}

/** The folder and those above it, outermost first. */
export function foldersDownTo(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [...foldersDownTo(dirname(folder)), folder];
}

/** Each use of an option, as `--name value` or `--name=value`, with the range of arguments that it takes. */
export function usesOf(
  args: readonly string[],
  ...names: string[]
): { value: string; start: number; end: number }[] {
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return options.flatMap((arg, start) => {
    const value = options[start + 1];
    if (names.includes(arg) && value !== undefined) return { value, start, end: start + 2 };
    const name = names.find((each) => arg.startsWith(`${each}=`));
    return name ? { value: arg.slice(name.length + 1), start, end: start + 1 } : [];
  });
}
