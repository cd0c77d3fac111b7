import { createCompactor } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { deepFreeze } from "../support/conversation.ts";
import { count } from "../support/count.ts";
import { filesIn, readJson, readLines, withData } from "../support/data.ts";
import { expectSound, growthChecker } from "../support/promise.ts";

const isModelItem = (item) =>
  ["assistant", "model"].includes(item.role) || /^reasoning$|_call$/.test(item.type);
const listName = (body) => ["messages", "input", "contents"].find((name) => name in body);

/** The requests that were made in the course of a recorded conversation. */
function* requestsOf(body) {
  const name = listName(body);
  const items = body[name];
  for (let end = 1; end <= items.length; end++) {
    if (!isModelItem(items[end - 1]) && (end === items.length || isModelItem(items[end])))
      yield { ...body, [name]: items.slice(0, end) };
  }
}

describe("real transcripts, replayed request by request", () =>
  withData(() => {
    const transcripts = filesIn("transcripts").filter(({ file }) => !file.endsWith(".usage.json"));
    for (const window of [16_000, 32_000, 128_000]) {
      it.each(transcripts)(`$file keeps the promise at ${window}`, async ({ path, dialect }) => {
        const compactor = createCompactor({ provider: dialect.provider(), window });
        const expectGrowth = growthChecker(dialect);
        for (const request of requestsOf(deepFreeze(readJson(path)))) {
          const items = dialect.items(request);
          const currentRequest = dialect.userTexts(items).at(-1);
          if (count([currentRequest, items.filter(({ role }) => role === "system")]) > window) {
            await expect(compactor.prepare(request)).rejects.toMatchObject({ code: "cannot-fit" });
            continue;
          }
          const prepared = await compactor.prepare(request);
          expectSound(dialect, prepared.request, window, currentRequest);
          expectGrowth(prepared);
        }
      });
    }
  }));

describe("recorded usage", () =>
  withData(() => {
    it("predicts 95% of the requests after the first to within 5%", async () => {
      const errors = [];
      for (const { path, dialect } of filesIn("transcripts").filter(({ file }) =>
        file.endsWith(".usage.json"),
      )) {
        const body = readJson(path.replace(".usage", ""));
        const compactor = createCompactor({ provider: dialect.provider(), window: 1_000_000 });
        for (const [point, { messageIndex, inputTokens }] of readJson(path).entries()) {
          const prepared = await compactor.prepare({
            ...body,
            [listName(body)]: dialect.items(body).slice(0, messageIndex),
          });
          if (point > 0) errors.push(Math.abs(prepared.report.tokens / inputTokens - 1));
          compactor.observe(prepared, { reply: dialect.reply(inputTokens) });
          expect(prepared.report.warnings.map(({ code }) => code)).not.toContain("silent-truncation");
        }
      }
      expect(errors.filter((error) => error <= 0.05).length / errors.length).toBeGreaterThanOrEqual(0.95);
    });
  }));

describe("requests that a provider accepted", () =>
  withData(() => {
    it.each(filesIn("exchanges"))("$file come out as they went in", async ({ path, dialect }) => {
      const accepted = readLines(path).filter(({ status }) => status === 200);
      expect(accepted.length).toBeGreaterThan(0);
      for (const window of [undefined, 1_000_000]) {
        const compactor = createCompactor({ provider: dialect.provider(), window });
        for (const { id, request } of accepted) {
          const prepared = await compactor.prepare(deepFreeze(structuredClone(request)));
          expect(prepared.request, id).toEqual(request);
        }
      }
    });
  }));
