import Anthropic from "@anthropic-ai/sdk";
import { startAnthropic } from "@contextfold/emulators";
import { setUpFor } from "../../../tests/support/wrapped-client.ts";
import { withCompaction } from "../src/index.ts";

export { history, prose, WINDOW } from "../../../tests/support/wrapped-client.ts";

export const BASE = { model: "claude-opus-5-5", max_tokens: 400 };
export const setUp = setUpFor(startAnthropic, Anthropic, withCompaction);
