import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isJson, type Json, objectIn } from "../support/json.ts";
import type { Format } from "./formats/format.ts";
import { detectFormat, FORMATS } from "./formats/index.ts";
import { type Transcript, toTranscript } from "./transcript.ts";

const MAX_MEGABYTES = 64;

export function loadTranscripts(
  folder: string,
  skip: RegExp | undefined,
  warn: (message: string) => void,
): Transcript[] {
  const files = readdirSync(folder).filter(
    (file) => /(?<!\.usage)\.jsonl?$/i.test(file) && !skip?.test(file),
  );
  return files.sort().flatMap((file) => {
    try {
      return [loadTranscript(folder, file)];
    } catch (error) {
      warn(`Skipped ${file}: ${(error as Error).message}`);
      return [];
    }
  });
}

function loadTranscript(folder: string, file: string): Transcript {
  if (/l$/i.test(file)) throw new Error("it is JSON Lines, and a transcript is one request body");
  const body = readJson(join(folder, file));
  if (!isJson(body)) throw new Error("it is not a request body, which is a JSON object");

  const name = file.slice(0, -".json".length);
  const format = FORMATS.find((format) => name.endsWith(`.${format.name}`)) ?? detectFormat(body);
  if (!format) throw new Error('it has no "messages", "input" or "contents"');
  const items = body[format.list];
  if (!Array.isArray(items)) throw new Error(`it has no list "${format.list}", as ${format.name} requires`);
  const stray = items.findIndex((item) => !isJson(item));
  if (stray >= 0) throw new Error(`${format.list}[${stray}] is not an object`);

  checkReadable(format, items);

  const transcript = toTranscript(name, format, withoutOutputLimit(body));
  if (transcript.requests.length === 0) throw new Error("it holds no reply from a model");
  return transcript;
}

/** An item that a policy or the judge cannot read is the file's fault, and must not count against a policy. */
function checkReadable(format: Format, items: readonly unknown[]): void {
  const adapter = format.provider().format;
  for (const [index, item] of items.entries()) {
    try {
      if (objectIn(item).function_call) throw new Error("the judge does not read the old function_call");
      adapter.describe(item);
    } catch (error) {
      throw new Error(`in ${format.list}[${index}], ${(error as Error).message}`);
    }
  }
}

export function readJson(path: string): unknown {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("it is not a file");
  if (stats.size > MAX_MEGABYTES * 1e6) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message may quote the conversation.
    const place = /line \d+ column \d+/.exec((error as Error).message);
    throw new Error(`it is not valid JSON in UTF-8${place ? ` (${place[0]})` : ""}`);
  }
}

/** contextfold would keep room for the reply, and so play in a smaller window than the peers. */
function withoutOutputLimit(body: Json): Json {
  const { max_tokens, max_completion_tokens, max_output_tokens, generationConfig, config, ...rest } = body;
  const { maxOutputTokens, ...settings } = objectIn(config);
  return config ? { ...rest, config: settings } : rest;
}
