import {
  type Emulator,
  type OpenAIOptions,
  startAnthropic,
  startGemini,
  startOpenAI,
} from "@contextfold/emulators";
import type { Driver } from "../drivers/driver.ts";

export interface Vendor {
  name: string;
  /** A cheap current model. */
  model: string;
  keyVariables: readonly string[];
  urlVariable: string;
  /** What its SDK expects a base URL to end in. */
  basePath: string;
  emulate(options: OpenAIOptions): Promise<Emulator>;
}

export const VENDORS: readonly Vendor[] = [
  {
    name: "anthropic",
    model: "claude-haiku-5-5",
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
    basePath: "",
    emulate: startAnthropic,
  },
  {
    name: "openai",
    model: "gpt-6-luna",
    keyVariables: ["OPENAI_API_KEY"],
    urlVariable: "OPENAI_BASE_URL",
    basePath: "/v1",
    emulate: startOpenAI,
  },
  {
    name: "gemini",
    model: "gemini-3.8-flash",
    keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
    urlVariable: "GOOGLE_GEMINI_BASE_URL",
    basePath: "",
    emulate: startGemini,
  },
];

export function vendorOf({ api }: Driver): Vendor {
  const vendor = VENDORS.find(({ name }) => api.split("-")[0] === name);
  if (!vendor)
    throw new Error(
      `There is no emulator for the API "${api}". Use serverTarget() with a server of your own.`,
    );
  return vendor;
}
