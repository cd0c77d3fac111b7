import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FORMAT_NAMES, FORMATS, type FormatName } from "../src/formats.ts";
import { jsonLines, run } from "./support.ts";

const DATA = process.env.CONTEXTFOLD_DATA;

function bodiesOf(format: FormatName, data: string): object[] {
  const read = (folder: string, accepts: (name: string) => boolean): string[] =>
    readdirSync(join(data, folder))
      .filter(accepts)
      .map((name) => readFileSync(join(data, folder, name), "utf8"));
  return [
    ...read("transcripts", (name) => name.endsWith(`.${format}.json`)).map((text) => JSON.parse(text)),
    ...read("exchanges", (name) => name.startsWith(format))
      .flatMap((text) => text.trim().split("\n"))
      .map((line) => JSON.parse(line).request),
  ];
}

async function formatOf(input: string): Promise<string> {
  const { stdout, stderr } = await run(["inspect", "--json"], { input });
  return stderr || JSON.parse(stdout).format;
}

// The data has no recordings of the Interactions API.
const RECORDED = FORMAT_NAMES.filter((name) => name !== "gemini-interactions");

test.for(RECORDED)("detects recorded %s requests in every shape", async (format, { skip }) => {
  if (!DATA) return skip("CONTEXTFOLD_DATA does not name a folder with transcripts/ and exchanges/");
  const reader = FORMATS[format].provider().format;
  const bodies = bodiesOf(format, DATA);
  expect(bodies.length).toBeGreaterThan(0);
  for (const body of bodies) {
    expect(await formatOf(JSON.stringify(body))).toBe(format);
    const { items } = reader.read(body);
    if (items.length === 0) continue;
    // Without its body, a list of plain text messages is valid in several formats.
    const isPlain = items.every((item) => reader.describe(item).parts.every(({ type }) => type === "text"));
    for (const input of [JSON.stringify(items), jsonLines(items)])
      expect(isPlain ? FORMAT_NAMES : [format]).toContain(await formatOf(input));
  }
});
