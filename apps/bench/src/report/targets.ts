import type { Target } from "../sections/section.ts";
import { table } from "./markdown.ts";

export function targetTable(targets: readonly Target[]): string {
  const verdict = (met: boolean): string => (met ? "met" : "**missed**");
  const rows = targets.map(({ measure, measured, mustReach, met, aim }) => [
    measure,
    measured,
    `${mustReach}: ${verdict(met)}`,
    aim ? `${aim.text}: ${verdict(aim.met)}` : "",
  ]);
  return table(["Measure", "Measured", "Must reach", "Aim"], rows, 4);
}
