import { startOpenAI } from "@contextfold/emulators";
import OpenAI from "openai";
import { setUpFor } from "../../../tests/support/wrapped-client.ts";
import { withCompaction } from "../src/index.ts";

export { history, prose, WINDOW } from "../../../tests/support/wrapped-client.ts";

export const model = "gpt-6-luna";
export const setUp = setUpFor(startOpenAI, OpenAI, withCompaction);
