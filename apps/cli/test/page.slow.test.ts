import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, it } from "vitest";
import { prose } from "../../../tests/support/text.ts";
import { run, scratch } from "./support.ts";

const executablePath = spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout?.trim();
const MARKUP = "</pre></title><img src=x onerror=alert(1)><script>alert(2)</script> &amp; <!--";
const NAME = "<b>chat.json";

it("a browser shows the page in light and dark, with the conversation's text as text", async ({ skip }) => {
  skip(!executablePath, "Chromium is not on the PATH.");
  const messages = Array.from({ length: 60 }, (_, n) => ({
    role: n % 2 ? "assistant" : "user",
    content: n === 2 ? `Always sign with ${MARKUP}` : prose(300, n),
  }));
  const path = scratch({ [NAME]: JSON.stringify({ model: "gpt-5", messages }) });
  const { stdout } = await run([
    "replay",
    path(NAME),
    "--threshold",
    "8k",
    "--json",
    "--html",
    path("bill.html"),
  ]);
  const [{ compactions }] = JSON.parse(stdout).settings;

  await using browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 400, height: 800 } });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path("bill.html")).href);

  expect(await page.title()).toContain(NAME);
  expect((await page.locator("pre").allTextContents()).join().replace(/\s/g, "")).toContain(
    MARKUP.replace(/\s/g, ""),
  );
  expect(await page.locator("img, script, b").count()).toBe(0);
  expect(compactions).toBeGreaterThan(0);
  expect(await page.locator("circle").count()).toBe(compactions);
  expect(requests).toHaveLength(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);

  const brightness = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    const { color, backgroundColor } = await page.evaluate(() => ({ ...getComputedStyle(document.body) }));
    return [color, backgroundColor].map((value) => Math.round(/\d+/.exec(value)[0] / 255));
  };
  expect([await brightness("light"), await brightness("dark")]).toEqual([
    [0, 1],
    [1, 0],
  ]);
});
