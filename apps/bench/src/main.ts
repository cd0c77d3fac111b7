import { cpus } from "node:os";
import { measureCalibration } from "./calibration.ts";
import { measureScaling } from "./scaling.ts";

console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}\n`);

console.log("Time against the length of the history, in ms (median of 5, window 128,000, no summarizer)");
console.table(await measureScaling([1000, 10_000, 100_000]));

const data = process.env.CONTEXTFOLD_DATA;
if (data) {
  console.log("Predicted size against the provider's count, for each request after a conversation's first");
  console.table(await measureCalibration(data));
} else {
  console.log(
    "Set CONTEXTFOLD_DATA to a folder with transcripts and their usage to measure the prediction too.",
  );
}
