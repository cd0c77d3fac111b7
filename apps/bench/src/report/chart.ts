import { figure, printable } from "./markdown.ts";

export interface Sizes {
  name: string;
  window: number;
  /** Tokens in each request. */
  history: number[];
  /** `undefined` where no view was sent. */
  view: (number | undefined)[];
}

const WIDTH = 800;
const HEIGHT = 400;
const PLOT = { left: 56, right: 624, top: 72, bottom: 348 };
const LABEL_HEIGHT = 34;
const NAME_LENGTH = 60;
// Mid-tones on no background, because an image cannot tell which of GitHub's themes surrounds it.
const INK = "#768390";
const WITHOUT = "#d1620f";
const WITH = "#2f81f7";

export function drawChart({ name, window, history, view }: Sizes): string {
  const sent = view.flatMap((tokens, index) => (tokens === undefined ? [] : [{ tokens, index }]));
  const largest = history.at(-1) ?? 0;
  const peak = sent.reduce((most, { tokens }) => Math.max(most, tokens), 0);
  const top = 1.04 * Math.max(largest, peak, window);
  const x = (request: number): number =>
    round(PLOT.left + (request / history.length) * (PLOT.right - PLOT.left));
  const y = (tokens: number): number => round(PLOT.bottom - (tokens / top) * (PLOT.bottom - PLOT.top));
  const across = (tokens: number, style: string): string =>
    `<path d="M${PLOT.left} ${y(tokens)}H${PLOT.right}" stroke="${INK}" ${style}/>`;
  const curve = (points: { tokens: number; index: number }[], colour: string): string =>
    `<polyline points="${points.map(({ tokens, index }) => `${x(index + 1)},${y(tokens)}`).join(" ")}" fill="none" stroke="${colour}" stroke-width="2" stroke-linejoin="round"/>`;

  const title = "Tokens in each request of a long conversation";
  const shortName = name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH)}…` : name;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" font-family="-apple-system, 'Segoe UI', Helvetica, Arial, sans-serif" font-size="13" fill="${INK}">`,
    `<title>${title}, with and without contextfold</title>`,
    text(16, 26, title, 'font-size="17" font-weight="600"'),
    text(16, 47, `${shortName}, replayed with no model and counted in o200k tokens`),
    ...ticks(top).flatMap((tokens) => [
      across(tokens, `stroke-opacity="${tokens === 0 ? 0.8 : 0.2}"`),
      text(
        PLOT.left - 8,
        y(tokens) + 4,
        tokens < 1000 ? figure(tokens) : `${tokens / 1000}k`,
        'text-anchor="end"',
      ),
    ]),
    ...ticks(history.length).map((request) =>
      text(x(request), PLOT.bottom + 19, figure(request), 'text-anchor="middle"'),
    ),
    text((PLOT.left + PLOT.right) / 2, PLOT.bottom + 40, "Request", 'text-anchor="middle"'),
    across(window, 'stroke-width="1.5" stroke-dasharray="6 4"'),
    curve(
      history.map((tokens, index) => ({ tokens, index })),
      WITHOUT,
    ),
    curve(sent, WITH),
    ...labels([
      { at: y(largest), colour: WITHOUT, name: "Without contextfold", detail: `reaches ${figure(largest)}` },
      { at: y(window), colour: INK, name: "Window", detail: figure(window) },
      {
        at: y(sent.at(-1)?.tokens ?? 0),
        colour: WITH,
        name: "With contextfold",
        detail: `at most ${figure(peak)}`,
      },
    ]),
    "</svg>\n",
  ].join("\n");
}

/** Each beside the end of its line, and moved up where two would overlap. */
function labels(all: { at: number; colour: string; name: string; detail: string }[]): string[] {
  let below = Number.POSITIVE_INFINITY;
  return all
    .toSorted((one, other) => other.at - one.at)
    .flatMap(({ at, colour, name, detail }) => {
      below = round(Math.min(at, below - LABEL_HEIGHT));
      return [
        text(PLOT.right + 10, below, name, `fill="${colour}" font-weight="600"`),
        text(PLOT.right + 10, round(below + 15), detail, `fill="${colour}"`),
      ];
    });
}

/** At most seven round numbers, from 0. */
function ticks(limit: number): number[] {
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(limit / 6)));
  const step = magnitude * ([1, 2, 5].find((factor) => limit / (factor * magnitude) <= 6) ?? 10);
  return Array.from({ length: Math.floor(limit / step) + 1 }, (_, index) => index * step);
}

function text(x: number, y: number, content: string, style = ""): string {
  const escaped = printable(content).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x}" y="${round(y)}"${style && ` ${style}`}>${escaped}</text>`;
}

function round(value: number): number {
  return Math.round(10 * value) / 10;
}
