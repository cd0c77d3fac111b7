import type { CompactionEvent } from "@contextfold/core";
import { figure, mebibytes, percent, table } from "../report/markdown.ts";
import { sum } from "../support/statistics.ts";
import { CHAINING_APIS, type ChainingApi } from "./chaining-apis.ts";
import type { Finding } from "./section.ts";

const WINDOW = 16_000;
const TURNS = 120;
const LOST_AT = 50;

const METHOD = `A conversation of ${TURNS} turns through the real SDKs on the emulators, at a window of ${figure(WINDOW)}. The server loses
the chain once. The figures are the sizes of all request bodies, summaries included.`;

export async function measureChaining(): Promise<Finding> {
  const figures = [];
  for (const api of CHAINING_APIS) {
    for (const stream of [false, true]) {
      const { bytes: unchainedBytes } = await converse(api, { stream, chain: false });
      const { bytes: chainedBytes, compactions } = await converse(api, { stream, chain: true });
      figures.push({ api: api.name, stream, compactions, unchainedBytes, chainedBytes });
    }
  }
  const rows = figures.map(({ api, stream, compactions, unchainedBytes, chainedBytes }) => [
    api,
    stream ? "streamed" : "plain",
    compactions,
    mebibytes(unchainedBytes),
    mebibytes(chainedBytes),
    percent(chainedBytes / unchainedBytes),
  ]);
  const head = ["API", "Replies", "Compactions", "Without `chain`", "With `chain`", "Share"];
  return { title: "Chaining", blocks: [METHOD, table(head, rows, 2)], figures };
}

async function converse(
  api: ChainingApi,
  { stream, chain }: { stream: boolean; chain: boolean },
): Promise<{ bytes: number; compactions: number }> {
  const emulator = await api.start({ window: WINDOW });
  try {
    let compactions = 0;
    const onEvent = (event: CompactionEvent): void => {
      if (event.type === "end" && event.report.compacted) compactions++;
    };
    const say = api.connect(emulator.url, { window: WINDOW, chain, onEvent }, stream);
    for (let turn = 0; turn < TURNS; turn++) {
      if (turn === LOST_AT) emulator.forget();
      await say(`Crew ${turn} moved some boxes near the door. `.repeat(40));
    }
    return { bytes: sum(emulator.exchanges, ({ bytes }) => bytes), compactions };
  } finally {
    await emulator.close();
  }
}
