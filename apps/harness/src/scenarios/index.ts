import { chaining } from "./chaining.ts";
import { connection } from "./connection.ts";
import { errors } from "./errors.ts";
import { measuring } from "./measuring.ts";
import { memory } from "./memory.ts";
import type { Scenario } from "./scenario.ts";
import { strategies } from "./strategies.ts";
import { tools } from "./tools.ts";

export const SCENARIOS: readonly Scenario[] = [
  connection,
  ...strategies,
  ...tools,
  ...errors,
  ...measuring,
  ...chaining,
  ...memory,
];
