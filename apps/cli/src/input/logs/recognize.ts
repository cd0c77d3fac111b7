import { isUtf8 } from "node:buffer";
import { basename } from "node:path";
import { asString, isRecord, recordsIn, valueAt } from "@contextfold/core/adapter";
import { Failure } from "../../failure.ts";
import { FORMATS, type FormatName } from "../../formats.ts";
import { parse } from "../parse.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { geminiCli } from "./gemini-cli.ts";
import type { LoggedRequest, LogReader, Members } from "./history.ts";
import { pi } from "./pi.ts";

const READERS = [codex, geminiCli, pi, claudeCode];

const has = (entry: Members, ...names: string[]): boolean => names.every((name) => name in entry);
const hasType = ({ type }: Members, pattern: RegExp): boolean => pattern.test(asString(type) ?? "");

/** Each is known by its first entry, which has no role, unlike the items that are read. */
const OTHER_SHAPES: Readonly<Record<string, (first: Members) => boolean>> = {
  "an export of opencode": (first) => has(first, "info", "parts"),
  "an event log of Copilot CLI": (first) =>
    has(first, "data") && hasType(first, /^(?:session|user|assistant)\.\w+$/),
  "Cline's ui_messages.json": (first) => has(first, "ts") && hasType(first, /^(?:say|ask)$/),
  "an export of ChatGPT": (first) =>
    has(first, "mapping") && (has(first, "current_node") || has(first, "title")),
  "an export of Claude.ai": (first) => has(first, "chat_messages"),
  "a list of LangChain's serialized messages": (first) =>
    has(first, "lc", "kwargs") ||
    (hasType(first, /^(?:human|ai|system)$/) && (has(first, "data") || has(first, "additional_kwargs"))) ||
    hasType(first, /^human$/),
  "a log of Qwen Code": (first) =>
    has(first, "parentUuid") && valueAt(first, "message", "parts") !== undefined,
  "Claude Code's history.jsonl, a list of prompts": (first) => has(first, "display", "timestamp"),
  "Codex's history.jsonl, a list of prompts": (first) => has(first, "session_id", "ts", "text"),
  "Gemini CLI's logs.json, a list of prompts": (first) => has(first, "sessionId", "messageId", "message"),
};

function refuse(shape: string): never {
  throw new Failure(
    `it is ${shape}, which contextfold does not read; give a request body, or a session log of Claude Code, Codex, Gemini CLI or pi`,
  );
}

/** Finds the reader of a log. Throws for a known shape that none reads. */
export function recognize(values: readonly unknown[]): LogReader | undefined {
  const [top] = values;
  const list = recordsIn([top, valueAt(top, "messages"), values].find(Array.isArray));
  // Gemini has parts too, but they have no type and its model is not called the assistant.
  const isUiMessage = ({ id, role, parts }: Members): boolean =>
    (role === "assistant" || (role === "user" && id !== undefined)) &&
    recordsIn(parts).some(({ type }) => type);
  if (list.some(isUiMessage) && !list.some(({ role }) => role === "model"))
    refuse("a list of the AI SDK's UI messages");

  const [first = {}] = list;
  if ("role" in first) return undefined;
  const isRequest = isRecord(top) && ("input" in top || "contents" in top);
  if (isRequest && !("type" in top)) return undefined;
  for (const [shape, matches] of Object.entries(OTHER_SHAPES)) if (matches(first)) refuse(shape);
  const entries = recordsIn(values);
  return READERS.find((reader) => reader.recognizes(entries));
}

/** Refuses the known files that are not JSON, and drops the last line of a log if it ends inside a character. */
export function screenBytes(bytes: Buffer, file: string): Buffer {
  const start = bytes.toString("utf8", 0, 64);
  if (start.startsWith("SQLite format 3\0"))
    refuse(
      basename(file).startsWith("opencode") ||
        /CREATE TABLE [`"]?part[`"]? \([^)]{0,200}message_id/.test(bytes.toString("latin1", 0, 2 ** 20))
        ? "opencode's SQLite database"
        : "an SQLite database",
    );
  if (/^\s*# aider chat started/.test(start)) refuse("Aider's Markdown history");
  if (isUtf8(bytes)) return bytes;
  const wholeLines = bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
  try {
    return isUtf8(wholeLines) && recognize(parse(wholeLines.toString()).values) ? wholeLines : bytes;
  } catch {
    // The invalid bytes are the first fault to name, and decoding does that.
    return bytes;
  }
}

export function readLog(
  reader: LogReader,
  values: readonly unknown[],
  chosen: FormatName | undefined,
): { body: Members; requests: LoggedRequest[] } {
  const { agent, format } = reader;
  if (chosen && chosen !== format)
    throw new Failure(`--format is ${chosen}, but it is a log of ${agent}, which is read as ${format}`);
  const { steps, settings, namedModel } = reader.read(recordsIn(values));
  if (steps.length === 0) throw new Failure(`it is a log of ${agent} that holds no messages`);
  const requests = steps.flatMap(({ call }, items) => (call ? { items, ...call } : []));
  const model = requests.findLast((request) => request.model)?.model ?? namedModel;
  const members = Object.entries({
    model,
    ...settings,
    [FORMATS[format].list]: steps.map(({ item }) => item),
  });
  return { body: Object.fromEntries(members.filter(([, value]) => value !== undefined)), requests };
}
