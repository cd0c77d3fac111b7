import type { Section } from "./section.ts";

/** In the order in which they run. Each is loaded on demand, since the SDKs and the peers are slow to import. */
export const SECTIONS: Record<string, () => Promise<Section>> = {
  replay: async () => (await import("./replay.ts")).measureReplay,
  bill: async () => (await import("./bill.ts")).measureBill,
  retention: async () => (await import("./retention.ts")).measureRetention,
  summaries: async () => (await import("./summaries.ts")).measureSummaries,
  recall: async () => (await import("./recall.ts")).measureRecall,
  questions: async () => (await import("./questions.ts")).measureQuestions,
  probes: async () => (await import("./probes.ts")).measureProbes,
  background: async () => (await import("./background.ts")).measureBackground,
  calibration: async () => (await import("./calibration.ts")).measureCalibration,
  speed: async () => (await import("./speed.ts")).measureSpeed,
  heap: async () => (await import("./heap.ts")).measureHeap,
  imports: async () => (await import("./imports.ts")).measureImports,
  chaining: async () => (await import("./chaining.ts")).measureChaining,
  proxy: async () => (await import("./proxy.ts")).measureProxy,
  stores: async () => (await import("./stores.ts")).measureStores,
};
