import { runIsolated } from "../../../../scripts/local-servers/isolated.ts";
import type { ProxyDelay } from "../processes/proxy-delay.ts";
import type { StreamLoad } from "../processes/proxy-streams.ts";
import { figure, mebibytes, milliseconds, table, times } from "../report/markdown.ts";
import { runInProcess, scriptOf } from "../support/process.ts";
import type { Finding, Setting, Target } from "./section.ts";

const METHOD = `A generated agent's conversation of 1 MB grows by a round on each request. Each proxy is a process of its own, in front
of a server that answers at once. What it adds is the time of a request through it, less that of the same request sent directly.
Parsing is \`JSON.parse\` and \`JSON.stringify\` of the body. All are medians.`;

const MOST_PARSINGS = 3;
const STREAMS = 200;
const SECONDS = 60;
const MOST_GROWTH = 1.1;

export async function measureProxy({ peers }: Pick<Setting, "peers">): Promise<Finding> {
  const script = scriptOf("proxy-delay");
  const delays = await (peers
    ? runIsolated<ProxyDelay[]>(script, peers)
    : runInProcess<ProxyDelay[]>("proxy-delay"));
  const load = await runInProcess<StreamLoad>("proxy-streams", STREAMS, SECONDS);
  const rows = delays.map(({ name, bodyBytes, sentBytes, added, parsing }) => [
    name,
    mebibytes(bodyBytes),
    mebibytes(sentBytes),
    milliseconds(added),
    times(added / parsing),
  ]);
  const growth = (load.heap.at(-1) ?? 0) / (load.heap[0] ?? 0);
  return {
    title: "The proxy",
    blocks: [
      peers ? METHOD : `${METHOD} The peers were left out. Give --peers.`,
      table(["Proxy", "Body", "Sent on", "Added", "Against parsing"], rows),
      `${STREAMS} conversations streamed for ${SECONDS} s: ${figure(load.streams)} replies and ${mebibytes(load.bytes)}, of which ${load.damaged} ` +
        `arrived changed. After each quarter, the heap of the proxy, its clients and its server was ${load.heap.map(mebibytes).join(", ")}.`,
    ],
    figures: [...delays, load],
    targets: [
      ...delayTargets(delays),
      {
        measure: "Streams that arrived changed",
        measured: String(load.damaged),
        mustReach: "0",
        met: load.damaged === 0,
      },
      {
        measure: "The heap at the end, against the first quarter's",
        measured: times(growth),
        mustReach: times(MOST_GROWTH),
        met: growth <= MOST_GROWTH,
      },
    ],
  };
}

function delayTargets(delays: readonly ProxyDelay[]): Target[] {
  const ours = delays.filter(({ isOurs }) => isOurs);
  const ratio = Math.max(...ours.map(({ added, parsing }) => added / parsing));
  const slowest = Math.max(...ours.map(({ added }) => added));
  return [
    {
      measure: "What the proxy adds, against parsing",
      measured: times(ratio),
      mustReach: times(MOST_PARSINGS),
      met: ratio <= MOST_PARSINGS,
    },
    ...delays
      .filter(({ isOurs }) => !isOurs)
      .map(({ name, added }) => ({
        measure: `What the proxy adds, against ${name}`,
        measured: milliseconds(slowest),
        mustReach: `less than ${milliseconds(added)}`,
        met: slowest < added,
      })),
  ];
}
