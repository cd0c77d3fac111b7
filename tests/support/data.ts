import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "vitest";
import { DIALECTS } from "./dialects/index.ts";

const folder = process.env.CONTEXTFOLD_DATA;

/** Defines tests on the public data, or one test that says why they are skipped. */
export function withData(define: () => void) {
  if (folder) define();
  else it("runs on the public data", ({ skip }) => skip("CONTEXTFOLD_DATA does not name the data folder"));
}

export function readLines(path: string) {
  return readFileSync(join(folder, path), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function readJson(path: string) {
  return JSON.parse(readFileSync(join(folder, path), "utf8"));
}

/** The files in a subfolder, each with the dialect that its name gives. */
export function filesIn(subfolder: string) {
  return readdirSync(join(folder, subfolder)).map((file) => ({
    file,
    path: join(subfolder, file),
    dialect: DIALECTS.find(({ name }) => file.startsWith(name) || file.includes(`.${name}.`)),
  }));
}
