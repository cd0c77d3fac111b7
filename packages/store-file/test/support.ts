import { hash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCompactor, memoryStore } from "@contextfold/core";
import { openaiChat } from "@contextfold/openai";
import { onTestFinished } from "vitest";
import { fileStore, openArchive } from "../src/index.ts";

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "contextfold-store-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const keyOf = (text) => hash("sha256", String(text));

export function checkpointOf(name, revision = 1, record = "A record.") {
  const key = keyOf(name);
  const layout = { cut: 1, kept: [], edits: {}, stripBefore: 0, blocksAt: 0, summarizedCuts: [], record };
  return {
    version: 1,
    key,
    revision,
    history: { key, length: 2 },
    layout,
    id: keyOf([name, revision, record]),
  };
}

export function filesIn(folder, pattern = /./) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => pattern.test(path.slice(folder.length)))
    .sort();
}

export const read = (...path) => readFileSync(join(...path), "utf8");

/** A call that collects its warnings. */
export function listener() {
  const warnings = [];
  return { warnings, warn: (code, message) => warnings.push(`${code}: ${message}`) };
}

export const system = (content) => ({ role: "system", content });
export const user = (content) => ({ role: "user", content });
export const model = (content) => ({ role: "assistant", content });

/** Ends in a request. About 300 tokens a turn. */
export function chat(turns, topic = "the garden") {
  const items = [system("Answer briefly.")];
  for (let turn = 1; turn <= turns; turn++) {
    items.push(user(`Question ${turn} about ${topic}?`));
    if (turn < turns) items.push(model(`Bed ${turn} needs water and some shade. `.repeat(30)));
  }
  return items;
}

/** A compactor whose summaries depend on nothing but what it is asked, and which counts them. */
export function compactorOn(store, options = {}) {
  const asked = [];
  const compactor = createCompactor({
    provider: openaiChat(),
    window: 3000,
    store,
    async summarizer({ prompt }) {
      asked.push(prompt);
      return `The user asked about the beds of the garden, case ${keyOf(prompt).slice(0, 6)}.`;
    },
    ...options,
  });
  return { asked, prepare: (messages) => compactor.prepare({ model: "m", messages, max_tokens: 100 }) };
}

/** A store with an archive, as one process has it. `show` passes it a history, and resolves to the warnings. */
export function archiveIn(dir, { archive = true, ...options } = {}) {
  const { prepare } = compactorOn(fileStore({ dir, archive }), { window: 10_000_000, ...options });
  return { show: async (items) => (await prepare(items)).report.warnings };
}

export async function loadAll(dir) {
  const archive = openArchive({ dir });
  return Promise.all((await archive.list()).conversations.map(({ name }) => archive.load(name)));
}

export const sorted = (histories) => histories.map((items) => JSON.stringify(items)).sort();

export async function historiesIn(dir) {
  return sorted((await loadAll(dir)).map(({ items }) => items));
}

export const headingsIn = (folder) => read(folder, "transcript.md").match(/^## #\d+/gm);
export const headingsFor = (items) => items.map((_, index) => `## #${index}`);

export function logOf(folder) {
  return filesIn(folder, /\.jsonl$/).flatMap((path) =>
    read(path)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
}

/** The writes that a compactor makes as it is passed each history, as `[method, ...arguments]`. */
export async function recordWrites(histories, options) {
  const inner = memoryStore();
  const writes = [];
  const store = {
    ...inner,
    put: (checkpoint) => writes.push(["put", checkpoint]) && inner.put(checkpoint),
    setSummary: (key, text) => writes.push(["setSummary", key, text]) && inner.setSummary(key, text),
    async archive({ entries, ...rest }) {
      const plain = entries.map(({ item, role, parts, hash, isRequest }) => ({
        item,
        role,
        parts,
        hash,
        isRequest,
      }));
      writes.push(["archive", { ...rest, entries: plain }]);
    },
  };
  const { prepare } = compactorOn(store, options);
  for (const history of histories) await prepare(history);
  return writes;
}
