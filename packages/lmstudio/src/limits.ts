import { asCount, type Limits } from "@contextfold/core/adapter";
import type { LmStudioModel } from "./connection.ts";

/** The length that the model was loaded with, which is often far below what it was trained for. */
export async function askLimits(model: LmStudioModel): Promise<Limits | undefined> {
  const window = asCount(await model.getContextLength?.());
  return window ? { window } : undefined;
}
