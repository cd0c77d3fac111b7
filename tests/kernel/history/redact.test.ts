import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileStore } from "@contextfold/store-file";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  call,
  chatSteps,
  recorder,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolSteps,
} from "../../support/conversation.ts";
import { countText } from "../../support/count.ts";
import { chat, DIALECTS } from "../../support/dialects/index.ts";
import { expectSound } from "../../support/promise.ts";
import { prose } from "../../support/text.ts";

const KEY = [
  "BEGIN KEY",
  ...Array.from({ length: 20 }, (_, line) => `SECRET_${line}_q7Zx9Lk2`),
  "END KEY",
].join("\n");
const redact = (text) =>
  text
    .replace(/BEGIN KEY.*?END KEY/gs, "[key]")
    .replace(/\bsk-\S+/g, "[token]")
    .replace(/("password":)"[^"]*"/g, '$1"[password]"');

describe("summary.redact", () => {
  it.each([
    ["is divided into chunks", Infinity],
    ["is halved for a summarizer that refuses it", 1200],
  ])("sees a secret whole, wherever it stands in a message that %s", async (_, summarizerWindow) => {
    for (let before = 200; before < 5000; before += 150) {
      const { summarizer, prompts } = recorder((prompt) => {
        if (countText(prompt) > summarizerWindow) throw new Error("prompt is too long");
        return "Notes.";
      });
      const paste = { user: `${prose(before)}\n${KEY}\n${prose(5000 - before, 2)}` };
      const { compactor } = setUp(chat, { summarizer, summary: { redact } });
      await compactor.compact(requestOf(chat, [paste, { say: "Seen." }, ...chatSteps(4), { user: TASK }]));
      expect([prompts.join().includes("[key]"), prompts.join().includes("SECRET_")]).toEqual([true, false]);
    }
  });
});

describe.each(DIALECTS)("redact, for $name", (dialect) => {
  const secrets = {
    ...call("env"),
    args: {
      path: ".env",
      script: "export\nsk-SECRET_a",
      password: "SECRET_b",
      "sk-SECRET_name": 1,
      body: JSON.stringify({ env: "a\nsk-SECRET_nested" }),
    },
    result: `sk-SECRET_c ${KEY} ${prose(600)}`,
  };

  it.each([
    ["a cut", { prune: false }],
    ["a prune", { prune: { keepTokens: 300 }, window: 12_000 }],
  ])("keeps secrets out of the summarizer, the store and the archive, through %s", async (_, options) => {
    const dir = mkdtempSync(join(tmpdir(), "redact-"));
    onTestFinished(() => rmSync(dir, { recursive: true }));
    const { summarizer, prompts } = recorder(() => "The token is sk-SECRET_d");
    const store = fileStore({ dir, archive: true });
    const { compactor } = setUp(dialect, {
      ...options,
      redact,
      summarizer,
      store,
      notes: { env: "sk-SECRET_e" },
    });
    const current = "Use sk-SECRET_now please.";
    const request = requestOf(dialect, [
      { user: "Deploy with sk-SECRET_f" },
      { calls: [secrets] },
      ...toolSteps(28),
      { say: "Done." },
      { user: current },
    ]);
    const { request: view, report } = await compactor.prepare(request);
    expect(report.compacted).toBe(true);
    expectSound(dialect, view, 12_000, current);
    await compactor.compact(request, { instructions: "Remember sk-SECRET_g" });

    const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const stored = files
      .map(({ parentPath, name }) => parentPath + readFileSync(join(parentPath, name), "utf8"))
      .join();
    const recalled = await compactor.recall(request, { query: "token" });
    for (const text of [stored, prompts.join(), recalled]) {
      expect(text).toContain("[token]");
      expect(text.match(/SECRET_\w+/gi)).toBeNull();
    }
    expect(textOf(view)).not.toMatch(/SECRET_[cde\d]/);
  });
});

describe("redact", () => {
  it("changes nothing under the threshold, and sizes what is really sent", async () => {
    const request = requestOf(chat, [{ user: KEY }]);
    const [plain, redacted] = await Promise.all(
      [{}, { redact }].map((options) => setUp(chat, options).compactor.prepare(request)),
    );
    expect(redacted.request).toBe(request);
    expect(redacted.report.tokens).toBe(plain.report.tokens);
  });

  it("must return text", async () => {
    const pending = setUp(chat, { redact: () => {} }).compactor.prepare(requestOf(chat, [{ user: TASK }]));
    await expect(pending).rejects.toThrow('Option "redact" must return a string');
  });
});
