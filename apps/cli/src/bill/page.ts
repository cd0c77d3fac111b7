// One page with no script and no link. The template escapes every value, so a conversation's text stays text.

import { html } from "hono/html";
import { counted, grouped } from "../display/text.ts";
import type { Bill } from "./bill.ts";
import { COST_NAMES, type Costs, dollars, totalOf } from "./prices.ts";

export interface Page {
  title: string;
  /** How the figures came about. */
  notes: readonly string[];
  bill: Bill;
  /** The first row of each is its head. */
  tables: Readonly<Record<string, readonly (readonly string[])[]>>;
  refreshSeconds?: number | undefined;
}

const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'";

type Html = ReturnType<typeof html>;

const COST_LABELS: Record<keyof Costs, string> = {
  input: "Uncached input",
  cacheRead: "Cache reads",
  cacheWrite: "Cache writes",
  output: "Output",
  summaries: "Summaries",
};

const STYLE = html`<style>
  :root { color-scheme: light dark; --ink: light-dark(#1d2330, #e6e9ef); --faint: light-dark(#596273, #9aa4b5);
    --rule: light-dark(#dfe3ea, #303746); --ours: light-dark(#1664d9, #6aa8ff); --panel: light-dark(#f5f7fa, #1b202b); }
  body { margin: 0 auto; padding: 2rem 1.25rem; max-width: 56rem; font: 15px/1.5 system-ui, sans-serif;
    color: var(--ink); background: light-dark(#fff, #12161e); overflow-wrap: anywhere; }
  h1 { font-size: 1.5rem; margin: 0.1rem 0 0.3rem; } h2 { font-size: 1.05rem; margin: 1.8rem 0 0.5rem; }
  p { margin: 0.2rem 0; color: var(--faint); } .ours { color: var(--ours); }
  svg { width: 100%; height: auto; } svg text { fill: var(--faint); font-size: 12px; } svg line { stroke: var(--rule); }
  polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; } circle { fill: var(--ours); }
  .history { color: var(--faint); stroke-dasharray: 5 4; }
  section { overflow-x: auto; } table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
  th, td { padding: 0.3rem 0.6rem; text-align: right; border-bottom: 1px solid var(--rule); }
  th { color: var(--faint); font-weight: 500; } tr > :first-child { text-align: left; padding-left: 0; }
  summary { cursor: pointer; } pre { padding: 0.8rem; max-height: 28rem; overflow: auto; white-space: pre-wrap;
    font-size: 12.5px; background: var(--panel); border-radius: 6px; unicode-bidi: plaintext; }
</style>`;

export function renderPage({ title, notes, bill, tables, refreshSeconds }: Page): string {
  const money = [
    ["", ...Object.values(COST_LABELS), "In all"],
    ...(
      [
        ["Without", bill.without],
        ["With contextfold", bill.with],
      ] as const
    ).map(([name, costs]) => [
      name,
      ...[...COST_NAMES.map((cost) => costs[cost]), totalOf(costs)].map(dollars),
    ]),
  ];
  const records = bill.records
    .toReversed()
    .map(
      ({ request, text }, index) =>
        html`<details ${index === 0 ? "open" : ""}><summary>From request ${grouped(request)}</summary><pre>${text}</pre></details>`,
    );
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
${refreshSeconds ? html`<meta http-equiv="refresh" content="${refreshSeconds}">` : ""}
<title>${title}</title>
${STYLE}
<p>${title}</p>
<h1>${bill.requests > 0 ? bill.verdict : "No request has come yet."}</h1>
<p>${counted(bill.requests, "request")} and ${counted(bill.compactions, "compaction")}.
${grouped(Math.round(bill.sentTokens))} tokens in place of ${grouped(Math.round(bill.historyTokens))}.</p>
<h2>Tokens in each request</h2>
<p>The dashed line is the whole history. <span class="ours">The solid line is the view, with a dot at each compaction.</span></p>
${chart(bill)}
${Object.entries({ "Where the money went": money, ...tables }).map(([heading, rows]) => table(heading, rows))}
<h2>The record that the model saw</h2>
${records.length > 0 ? records : html`<p>Nothing has been cut, so there is none.</p>`}
<h2>Method</h2>
${notes.map((note) => html`<p>${note}</p>`)}
</html>
`);
}

function table(heading: string, [head = [], ...rows]: Page["tables"][string]): Html {
  return html`<h2>${heading}</h2>
<section><table><tr>${head.map((cell) => html`<th>${cell}</th>`)}</tr>
${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</table></section>`;
}

const PLOT = { left: 64, right: 884, top: 10, bottom: 236 };

function chart({ points, requests }: Bill): Html {
  const largest = points.reduce(
    (most, { historyTokens, tokens }) => Math.max(most, historyTokens, tokens),
    4,
  );
  const power = 10 ** Math.floor(Math.log10(largest / 4));
  const step = power * ([1, 2, 5].find((factor) => 4 * factor * power >= largest) ?? 10);
  const levels = Array.from({ length: Math.ceil(largest / step) + 1 }, (_, level) => level * step);
  const x = (index: number): string =>
    (PLOT.left + ((PLOT.right - PLOT.left) * index) / Math.max(points.length - 1, 1)).toFixed(1);
  const y = (tokens: number): string =>
    (PLOT.bottom - ((PLOT.bottom - PLOT.top) * tokens) / (levels.at(-1) ?? 1)).toFixed(1);
  const line = (name: "historyTokens" | "tokens"): string =>
    points.map((point, index) => `${x(index)},${y(point[name])}`).join(" ");
  const first = requests - points.length + 1;
  return html`<svg viewBox="0 0 896 262" role="img" aria-label="The size of the history and of the view in each request">
${levels.map(
  (level) => html`<line x1="${PLOT.left}" x2="${PLOT.right}" y1="${y(level)}" y2="${y(level)}"/>
<text x="${PLOT.left - 8}" y="${y(level)}" dy="4" text-anchor="end">${grouped(level)}</text>`,
)}
<text x="${PLOT.left}" y="256">Request ${grouped(first)}</text><text x="${PLOT.right}" y="256" text-anchor="end">${grouped(requests)}</text>
<polyline class="history" points="${line("historyTokens")}"/><polyline class="ours" points="${line("tokens")}"/>
${points.map(({ compacted, tokens }, index) =>
  compacted
    ? html`<circle cx="${x(index)}" cy="${y(tokens)}" r="3.5"><title>Request ${grouped(first + index)}: ${grouped(Math.round(tokens))} tokens</title></circle>`
    : "",
)}
</svg>`;
}
