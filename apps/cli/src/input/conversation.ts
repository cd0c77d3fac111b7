import { getHeapStatistics } from "node:v8";
import { isCompactionError, type Provider } from "@contextfold/core";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import { FORMATS, type FormatName } from "../formats.ts";
import { detectFormat, detectShape, type Shape } from "./detect.ts";
import type { LoggedRequest } from "./logs/history.ts";
import { readLog, recognize, screenBytes } from "./logs/recognize.ts";
import { MAX_DEPTH, parse } from "./parse.ts";
import { placeOfItem } from "./place.ts";
import { MAX_MEBIBYTES, type Source } from "./source.ts";

export const INPUT_HELP: string = `
Input is a request body, a bare array of items, JSON Lines,
or a session log of Claude Code, Codex, Gemini CLI or pi,
of at most ${MAX_MEBIBYTES} MiB and ${MAX_DEPTH} levels of nesting.
It must be in UTF-8, or in UTF-16 with a byte order mark.`;

/** The heap that compacting takes for even the smallest item, as measured and with a margin. */
const BYTES_PER_ITEM = 2000;

export interface Conversation {
  name: string;
  shape: Shape["kind"];
  /** For JSON Lines, the line of each item. */
  lines: readonly number[] | undefined;
  provider: Provider<object, unknown>;
  /** The body as it was given, or one made to hold bare items. */
  request: object;
  model: string | undefined;
  itemCount: number;
  /** Set if it was read from an agent's log. */
  log?: { agent: string; requests: readonly LoggedRequest[] } | undefined;
}

export type { LoggedRequest };

export async function readConversation(
  source: Source,
  chosen: FormatName | undefined,
): Promise<Conversation> {
  const { name } = source;
  try {
    const text = await source.read((bytes) => screenBytes(bytes, name));
    const parsed = parse(text, (values) => recognize(values) !== undefined);
    const reader = recognize(parsed.values);
    const logged = reader && readLog(reader, parsed.values, chosen);
    const shape: Shape = logged ? { kind: "body", body: logged.body } : detectShape(parsed);
    const format = FORMATS[reader?.format ?? detectFormat(shape, chosen)];
    const provider = format.provider();
    const request = shape.kind === "body" ? shape.body : { [format.list]: shape.items };
    const { model, items } = provider.format.read(request);
    checkMemory(items.length);
    const lines = shape.kind === "lines" ? shape.lines : undefined;
    const log = logged && { agent: reader.agent, requests: logged.requests };
    return { name, shape: shape.kind, lines, provider, request, model, itemCount: items.length, log };
  } catch (error) {
    throw new Failure(`${name}: ${reasonOf(error)}`);
  }
}

/** Millions of tiny items fit the size limit but not Node's heap, and running out of that cannot be caught. */
function checkMemory(itemCount: number): void {
  const needed = itemCount * BYTES_PER_ITEM;
  if (needed <= getHeapStatistics().heap_size_limit) return;
  const setting = `NODE_OPTIONS=--max-old-space-size=${Math.ceil((1.25 * needed) / 2 ** 20)}`;
  throw new Failure(
    `its ${itemCount.toLocaleString("en-US")} items need more memory than Node allows; set ${setting}`,
  );
}

/** Rethrows the compactor's error with the file name, the line and an exit code. */
export function explain(error: unknown, { name, lines }: Conversation): never {
  if (error instanceof Failure) throw error;
  if (isCompactionError(error, "store-failed")) throw new Failure(reasonOf(error));
  const reason = reasonOf(error).replace(/^Item (\d+)/, (_, index: string) =>
    placeOfItem(Number(index), lines),
  );
  if (isCompactionError(error, "cannot-fit"))
    throw new Failure(`${name}: cannot-fit: ${reason}`, EXIT.cannotFit);
  throw new Failure(`${name}: ${reason}`);
}
