import { EventEmitter } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import type { FormatName } from "../src/formats.ts";
import type { Input } from "../src/io.ts";
import { main } from "../src/main.ts";

export const EXAMPLE = fileURLToPath(new URL("../../../examples/conversation.json", import.meta.url));

export interface Run {
  code: number;
  stdout: string;
  stderr: string;
}

interface Setting {
  input?: string | Buffer;
  stdin?: Input;
  env?: Record<string, string>;
  isTTY?: boolean;
}

export async function run(
  args: string[],
  { input = "", stdin, env = {}, isTTY = false }: Setting = {},
): Promise<Run> {
  const written = { stdout: "", stderr: "" };
  const sink = (name: keyof typeof written): Writable => {
    const stream = new Writable({
      write(chunk: Buffer, _, done) {
        written[name] += chunk.toString();
        done();
      },
    });
    return Object.assign(stream, { isTTY });
  };
  const io = Object.assign(new EventEmitter(), {
    stdin: stdin ?? Readable.from([Buffer.from(input)]),
    stdout: sink("stdout"),
    stderr: sink("stderr"),
    env,
  });
  const code = await main(args, io);
  return { code, ...written };
}

export function expectRefusal({ code, stdout, stderr }: Run, message: string | RegExp, exitCode = 1): void {
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^contextfold: .*\n$/);
  expect({ code, stdout }).toEqual({ code: exitCode, stdout: "" });
}

/** A folder with these files, removed after the test. Returns the path of a name in it. */
export function scratch(files: Record<string, string> = {}): (name: string) => string {
  const folder = mkdtempSync(join(tmpdir(), "contextfold-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return (name) => join(folder, name);
}

export function jsonLines(items: readonly unknown[]): string {
  return items.map((item) => `${JSON.stringify(item)}\n`).join("");
}

export const LIST = {
  anthropic: "messages",
  "openai-chat": "messages",
  "openai-responses": "input",
  gemini: "contents",
  "gemini-interactions": "input",
};

type Turn = (id: string, question: string, output: string) => object[];

const TURNS: Record<FormatName, Turn> = {
  anthropic: (id, question, output) => [
    { role: "user", content: question },
    { role: "assistant", content: [{ type: "tool_use", id, name: "read", input: { path: id } }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: output }] },
    { role: "assistant", content: "Done." },
  ],
  "openai-chat": (id, question, output) => [
    { role: "user", content: question },
    {
      role: "assistant",
      tool_calls: [{ id, type: "function", function: { name: "read", arguments: "{}" } }],
    },
    { role: "tool", tool_call_id: id, content: output },
    { role: "assistant", content: "Done." },
  ],
  "openai-responses": (id, question, output) => [
    { role: "user", content: question },
    { type: "function_call", call_id: id, name: "read", arguments: "{}" },
    { type: "function_call_output", call_id: id, output },
    { role: "assistant", content: "Done." },
  ],
  gemini: (id, question, output) => [
    { role: "user", parts: [{ text: question }] },
    { role: "model", parts: [{ functionCall: { name: "read", args: { path: id } } }] },
    { role: "user", parts: [{ functionResponse: { name: "read", response: { output } } }] },
    { role: "model", parts: [{ text: "Done." }] },
  ],
  "gemini-interactions": (id, question, output) => [
    { type: "user_input", content: [{ type: "text", text: question }] },
    { type: "function_call", id, name: "read", arguments: { path: id } },
    { type: "function_result", call_id: id, name: "read", result: output },
    { type: "model_output", content: [{ type: "text", text: "Done." }] },
  ],
};

/** Four items and about 500 tokens a turn. */
export function history(format: FormatName, turns: number): object[] {
  return Array.from({ length: turns }, (_, turn) =>
    TURNS[format](`call_${turn}`, `Question ${turn}: café, 日本語 😀?`, "A line of the file.\n".repeat(80)),
  ).flat();
}
