import { createCompactor } from "@contextfold/core";
import { openaiChat } from "@contextfold/openai";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { indexHistory } from "../../../packages/core/src/history/indexed.ts";
import { createHistoryReader } from "../../../packages/core/src/history/reader.ts";
import { removedPieces } from "../../../packages/core/src/recall/pieces.ts";
import { rankPassages } from "../../../packages/core/src/recall/rank.ts";
import { resolveSettings } from "../../../packages/core/src/settings.ts";
import { countText } from "../../support/count.ts";
import { prose } from "../../support/text.ts";

const filler = (count, seed = 0) => Array.from({ length: count }, (_, index) => prose(12, seed + index));
const chatOf = (turns) => ({
  model: "m",
  messages: turns.map((content, index) => ({ role: index % 2 ? "assistant" : "user", content })),
});
const compactorWith = (options) => createCompactor({ provider: openaiChat(), window: 8000, ...options });
const search = (turns, query, options) => compactorWith(options).recall(chatOf(turns), { query });
const itemsOn = (page) => [...page.matchAll(/^§ #(\d+)/gm)].map(([, item]) => Number(item));

describe("ranking", () => {
  it.each([
    ["any of the words", "I am allergic to peanuts.", "peanut allergy warning"],
    ["a question", "We adopted two kittens.", "When did the user adopt a kitten?"],
    ["an irregular verb", "I bought it in May.", "what did I buy?"],
    ["a doubled letter", "We are planning it.", "which plans?"],
    ["a short verb", "She hates flying.", "who flies?"],
    ["the parts of a name", "call parseHTTPHeader(raw)", "http header parsing"],
    ["a name by its parts", "raise the retry limit", "RETRY_LIMIT"],
    ["a word after a JSON escape", String.raw`{"text":"one\ninvoices"}`, "invoice total"],
    ["Spanish", "Tenemos dos perros.", "¿cómo se llama mi perro?"],
    ["German", "Die Rechnungen sind bezahlt.", "offene Rechnung"],
    ["Russian", "Мы гуляли с собакой.", "как зовут собаку"],
    ["Arabic", "دفعت الفاتورة أمس", "أين فاتورة الماء"],
    ["Chinese", "我对花生过敏，请注意。", "用户对什么过敏？"],
    ["one Chinese character", "我家的狗叫豆豆。", "狗的名字"],
    ["Japanese", "来月は京都へ旅行します。", "旅行の行き先はどこ"],
    ["Korean", "강아지가 아파요.", "강아지는 어때"],
    ["Thai", "ฉันแพ้ถั่วลิสง", "แพ้อะไร"],
  ])("finds %s", async (_, text, query) => {
    expect(await search([...filler(20), text, ...filler(20, 50)], query)).toContain(`§ #20 user\n${text}`);
  });

  it("shows the answer that follows a matching question, in the order of the chat", async () => {
    const turns = [...filler(20), "We got a dog.", "What is his name?", "Biscuit.", ...filler(20, 50)];
    expect(await search(turns, "what is my dog's name?")).toContain(
      "§ #20 user\nWe got a dog.\n§ #21 assistant\nWhat is his name?\n§ #22 user\nBiscuit.",
    );
  });

  it("puts the exact match before better ranked passages, and the newer of two equals first", async () => {
    const [exact, older, newer] = [
      `${prose(60)} blue kettle`,
      "Kettle, blue: Lisbon.",
      "Kettle, blue: Porto.",
    ];
    const page = await search(
      [exact, ...filler(59), older, ...filler(59), newer, ...filler(59)],
      "blue kettle",
    );
    expect(itemsOn(page).filter((item) => item % 60 === 0)).toEqual([0, 120, 60]);
  });

  it("does not let matches inside other words crowd out the word", async () => {
    const turns = ["My cat is ill.", ...filler(60).map((text) => `${text} education`)];
    expect(itemsOn(await search(turns, "cat"))[0]).toBe(0);
    expect(await search(turns, "ducat")).toContain("education");
  });

  it("shows any part of a text that is asked for word for word", async () => {
    const texts = fc
      .string({ unit: "grapheme", minLength: 1, maxLength: 12 })
      .filter((text) => !/§|^\s|\s$/.test(text));
    await fc.assert(
      fc.asyncProperty(texts, async (query) => {
        const page = await search([`${prose(200)}${query}${prose(200, 1)}`, ...filler(30)], query);
        expect(page.slice(page.indexOf("\n"))).toContain(query);
      }),
      { seed: 19, numRuns: 60 },
    );
  });

  it("pages through ranked turns once each, with many on a small page", async () => {
    const turns = filler(90).map((_, index) => `Tulips ${index}: ${prose(4 + ((7 * index) % 30), index)}`);
    const [compactor, request] = [compactorWith(), chatOf(turns)];
    const pages = [];
    for (let offset = "0"; offset; offset = /with offset (\d+)/.exec(pages.at(-1))?.[1])
      pages.push(await compactor.recall(request, { query: "tulip bulbs", offset }));
    expect(pages.flatMap(itemsOn).sort((one, other) => one - other)).toEqual([...turns.keys()]);
    expect(itemsOn(pages[0]).length).toBeGreaterThan(10);
    for (const page of pages) expect(countText(page)).toBeLessThan(8000 / 14);
  });

  it("follows a history that grows, changes and is compacted again", async () => {
    const compactor = compactorWith();
    const request = chatOf(filler(601));
    const ask = () => compactor.recall(request, { query: "growing quinces" });
    await compactor.prepare(request);
    request.messages.push(...chatOf(["", "I grow a quince.", "Go on."]).messages.slice(1));
    expect(await ask()).toMatch(/^No match/);
    request.messages.push(...chatOf(filler(601, 700)).messages.slice(1));
    await compactor.prepare(request);
    expect(await ask()).toContain("I grow a quince.");
    request.messages[601].content = "I grow a big quince.";
    await compactor.prepare(request);
    expect(await ask()).toContain("I grow a big quince.");
  });

  it("says how much of a query the best passage covers", () => {
    const provider = openaiChat();
    const read = createHistoryReader(provider.format, resolveSettings({ provider }));
    const history = indexHistory(read(chatOf([...filler(40), "The boiler leaks at night."]), {}));
    const coverageOf = (query) =>
      rankPassages(history, query, removedPieces(history, undefined)).next().value?.coverage;
    expect(coverageOf("Is the boiler leaking?")).toBeCloseTo(1);
    expect(coverageOf("Write a limerick about owls at night")).toBeLessThan(0.35);
    expect(coverageOf("the report")).toBeLessThan(0.5);
    expect(coverageOf("ok, thanks")).toBeUndefined();
  });
});

describe("a hit's speaker", () => {
  const note = "<system-reminder>The ledger is locked.</system-reminder>";
  const turns = ["Hello.", "Hi.", `Fix the invoice.\n${note}`];

  it.each(["ledger", "locking ledgers"])(
    "is not the user for a harness's text, asked for as %s",
    async (query) => {
      expect(await search(turns, query)).toContain(`§ #2 harness, offset 17\n${note}`);
    },
  );

  it("is the user for the user's part of the same message", async () => {
    expect(await search(turns, "the invoice")).toContain("§ #2 user, offset 0\nFix the invoice.");
    expect(await compactorWith().recall(chatOf(turns), { item: 2 })).toContain(
      `§ user\nFix the invoice.\n\n§ harness\n${note}`,
    );
  });

  it("is both for a match that runs from one into the other", async () => {
    expect(await search(turns, "invoice.\n<system")).toContain(`§ #2 user and harness\n${turns[2]}`);
  });
});

describe("the rank option", () => {
  const turns = ["I never eat meat.", ...filler(9), "A diet of worms.", ...filler(9, 20), "Token s3cret."];

  it("orders what follows the exact matches, and sees only redacted text", async () => {
    let given: unknown;
    const rank = async (request) => {
      given = request;
      return request.passages.map(({ text }) => (text.includes("meat") ? 0.9 : -1));
    };
    const compactor = compactorWith({ rank, redact: (text) => text.replace("s3cret", "***") });
    expect(itemsOn(await compactor.recall(chatOf(turns), { query: "diet" }, { context: 7 }))).toEqual([
      10, 0,
    ]);
    expect(given).toMatchObject({ query: "diet", context: 7 });
    expect(given.passages[10]).toEqual({ item: 10, text: "A diet of worms.", score: 1 });
    expect(given.passages.at(-1).text).toBe("Token ***.");
  });

  it.each([
    ["throws", () => Promise.reject(new Error("I never eat meat."))],
    ["returns nothing", () => undefined],
    ["returns too few scores", () => [1]],
    ["returns NaN", ({ passages }) => passages.map(() => Number.NaN)],
  ])("gives way to the built-in ranking if it %s", async (_, rank) => {
    const events = [];
    const page = await search(turns, "eating meats", { rank, onEvent: (event) => events.push(event) });
    expect(page).toBe(await search(turns, "eating meats"));
    expect(events).toEqual([
      { type: "warning", code: "rank-failed", message: expect.not.stringContaining("meat") },
    ]);
  });

  it("is not waited for after an abort", async () => {
    const controller = new AbortController();
    const rank = () => new Promise(() => controller.abort(new Error("stop")));
    const asking = compactorWith({ rank }).recall(
      chatOf(turns),
      { query: "diet" },
      { signal: controller.signal },
    );
    await expect(asking).rejects.toThrow("stop");
  });

  it("must be a function", () => {
    expect(() => compactorWith({ rank: "bm25" })).toThrow('Option "rank"');
  });
});
