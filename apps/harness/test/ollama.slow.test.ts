import { startOllama } from "../../../scripts/local-servers/index.ts";
import { suiteOn } from "./real-server.ts";
import { CHAINING } from "./support.ts";

const SKIPS = [
  ...CHAINING,
  ...["overflow-in-stream", "overflow-recovery", "overflow-streamed", "overflow-twice"],
  ...["cache-reuse", "model-calls", "native-compaction", "reasoning-after-cut", "recall-after-summary"],
];

suiteOn(startOllama, {
  anthropic: [...SKIPS, "chain-unsupported", "exact-count"],
  "openai-chat": [...SKIPS, "chain-unsupported"],
  "openai-responses": SKIPS,
});
