// A process that makes the writes listed in a file, and prints a line for each once the store has answered.
import { readFileSync, writeSync } from "node:fs";
import { startupSnapshot } from "node:v8";
import { fileStore } from "../src/index.ts";

startupSnapshot.setDeserializeMainFunction(async () => {
  const { dir, script, from = 0 } = JSON.parse(readFileSync(0, "utf8"));
  const store = fileStore({ dir, archive: { segmentBytes: 4000 } });
  const writes = JSON.parse(readFileSync(script, "utf8")).slice(from);
  writeSync(1, '"started"\n');
  for (const [method, ...args] of writes) {
    const answer = await store[method](...args).then(
      (value) => ({ id: value?.id }),
      ({ code, message }) => ({ code, message }),
    );
    writeSync(1, `${JSON.stringify(answer)}\n`);
  }
  process.exit();
});
