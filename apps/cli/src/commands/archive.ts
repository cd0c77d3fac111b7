import { readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { isCompactionError } from "@contextfold/core";
import { type Archive, type ArchivedConversation, openArchive } from "@contextfold/store-file";
import { type Command, Option } from "commander";
import { renderConversation, renderList, renderWarnings } from "../display/archive.ts";
import { printable, printableLines } from "../display/escape.ts";
import { styleFor } from "../display/style.ts";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import { MAX_MEBIBYTES } from "../input/source.ts";
import type { Io } from "../io.ts";
import { formatAdvice, withBase64 } from "../output/archived.ts";
import { chooseDestination } from "../output/destination.ts";
import { serialize } from "../output/json.ts";
import { parseStore } from "./flags.ts";

const ACTIONS = {
  state: "print the conversation's state.md",
  transcript: "print its transcript.md",
  items: "print its items as a JSON array, which compact reads",
  delete: "delete its log, pages and checkpoints",
};
type Action = keyof typeof ACTIONS;
const ACTION_NAMES = Object.keys(ACTIONS) as Action[];

type ArchiveFlags = { store?: string; json?: boolean } & { [action in Action]?: boolean };

const EXAMPLES = `
Examples:
  contextfold archive work
  contextfold archive work 7c26ef0a91d4 --transcript | less
  contextfold archive --store work 7c26ef0a91d4 --items | contextfold compact --window 16k --store work`;

export function addArchive(program: Command, io: Io): void {
  const command = program
    .command("archive")
    .summary("list and show the conversations in a store")
    .description("List the conversations that are archived in a store, or show or delete one of them.")
    .argument("[dir]", "the store's folder, unless --store gives it")
    .argument("[conversation]", "a name from the list, or the id that it ends in")
    .option("--store <dir>", "the store's folder", parseStore)
    .option("--json", "print JSON, for scripts");
  for (const [action, help] of Object.entries(ACTIONS))
    command.addOption(
      new Option(`--${action}`, help).conflicts(ACTION_NAMES.filter((other) => other !== action)),
    );
  command.addHelpText("after", EXAMPLES).action(() => archive(command.args, command.opts(), io));
}

async function archive(args: readonly string[], flags: ArchiveFlags, io: Io): Promise<void> {
  const [dir, name, extra] = flags.store === undefined ? args : [flags.store, ...args];
  const action = ACTION_NAMES.find((known) => flags[known]);
  if (!dir?.trim()) throw new Failure("name the store's folder, as in: contextfold archive DIR", EXIT.usage);
  if (extra !== undefined)
    throw new Failure("give the store's folder once: as DIR or as --store DIR", EXIT.usage);
  if (action && name === undefined)
    throw new Failure(`--${action} needs a conversation's name or id`, EXIT.usage);
  const stats = await stat(dir).catch((error: unknown) => {
    throw new Failure(`${dir}: ${reasonOf(error)}`);
  });
  if (!stats.isDirectory()) throw new Failure(`${dir}: it is not a folder`);

  const stored = openArchive({ dir });
  // A path is accepted too, because the shell's tab completion produces one.
  const output = await (name === undefined
    ? list(stored, dir, flags, io)
    : show(stored, basename(name), action, flags, io)
  ).catch((error: unknown) => {
    if (!isCompactionError(error, "not-archived")) throw error;
    throw new Failure(`${dir} has no conversation "${name}"; list them with: contextfold archive ${dir}`);
  });
  await chooseDestination(undefined, io.stdout).write(output);
}

async function list(stored: Archive, dir: string, { json }: ArchiveFlags, io: Io): Promise<Iterable<string>> {
  const { conversations, warnings } = await stored.list();
  io.stderr.write(renderWarnings(warnings, styleFor(io.stderr, io.env)));
  if (json) return serialize({ conversations: conversations.map(withNulls), warnings });
  return [renderList(dir, conversations, styleFor(io.stdout, io.env))];
}

async function show(
  stored: Archive,
  name: string,
  action: Action | undefined,
  { json }: ArchiveFlags,
  io: Io,
): Promise<Iterable<string>> {
  if (action === "delete") {
    await stored.delete(name);
    if (json) return serialize({ deleted: name });
    return [
      `Deleted ${printable(name)} and its checkpoints. Cached summaries stay until you remove the store's "summaries" folder.\n`,
    ];
  }

  const loaded = await stored.load(name);
  const { items, compactions, warnings, ...entry } = loaded;
  io.stderr.write(renderWarnings(warnings, styleFor(io.stderr, io.env)));
  const content =
    action === "items" ? withBase64(items) : action && (await readPage(entry.path, `${action}.md`));
  if (json) {
    const boundaries = compactions.map((compaction) => ({
      ...compaction,
      summary: compaction.summary ?? null,
    }));
    return serialize({
      ...withNulls(entry),
      compactions: boundaries,
      warnings,
      ...(action && { [action]: content }),
    });
  }
  if (typeof content === "string") return [printableLines(content)];
  if (!content) return [renderConversation(loaded, styleFor(io.stdout, io.env))];
  io.stderr.write(renderWarnings(formatAdvice(loaded), styleFor(io.stderr, io.env)));
  return serialize(content);
}

async function readPage(folder: string, page: string): Promise<string> {
  const path = join(folder, page);
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > MAX_MEBIBYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEBIBYTES} MiB`);
    return await readFile(path, "utf8");
  } catch (error) {
    throw new Failure(`${path}: ${reasonOf(error)}`);
  }
}

function withNulls(entry: ArchivedConversation): object {
  return { ...entry, namespace: entry.namespace ?? null };
}
