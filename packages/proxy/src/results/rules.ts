// Some agents append the rules of a folder to the first file that is read in it, and never repeat them. There they would
// be pruned with the file, so they are moved to a message of their own, which a cut keeps.

import type { Json } from "../apis/providers.ts";
import { resultsOf, type Subject, type ToolResult, withResults } from "./results.ts";

/** Only a read of the project's files counts. Whoever could forge this there could as well write a file of rules. */
const READS = /^read(?:_file)?$/i;

export const GEMINI_RULES = "--- Newly Discovered Project Context ---";

const BLOCKS = [
  {
    sign: GEMINI_RULES,
    opening: new RegExp(`^${GEMINI_RULES}\\n`, "gm"),
    closing: "--- End Project Context ---",
  },
  {
    sign: "<system-reminder>",
    opening: /^<system-reminder>\n(?=(?:Instructions from:|Contents of) .{1,500}\.md\b)/gm,
    closing: "</system-reminder>",
  },
];

/** If results have been restored, the request holds more than its text shows. */
export function withRulesApart(subject: Subject, isRestored: boolean): Json {
  const blocks = BLOCKS.filter(({ sign }) => isRestored || subject.text.includes(sign));
  if (blocks.length === 0) return subject.request;
  const rests = new Map<ToolResult, string>();
  const rules = new Map<number, string[]>();
  const results = resultsOf(subject);
  for (const result of results.filter(({ call, part }) => READS.test(call.name) && !part.media?.length)) {
    for (const form of blocks) {
      const { rest, found } = takeOut(rests.get(result) ?? result.part.text, form);
      if (found.length === 0) continue;
      rests.set(result, rest.trimEnd() || "\n");
      const tagged = found.map((text) => `<project-rules>\n${text}\n</project-rules>`);
      rules.set(result.item, [...(rules.get(result.item) ?? []), ...tagged]);
    }
  }
  if (rests.size === 0) return subject.request;

  const { format } = subject;
  const request = withResults(subject, rests);
  const holdsResults = new Set(results.map(({ item }) => item));
  const waiting: string[] = [];
  const items = format.read(request).items.flatMap((item, index) => {
    waiting.push(...(rules.get(index) ?? []));
    // Nothing may come between the results of one turn.
    if (waiting.length === 0 || holdsResults.has(index + 1)) return [item];
    return [item, format.message("user", waiting.splice(0).join("\n"))];
  });
  return format.write(request, items);
}

function takeOut(
  text: string,
  { opening, closing }: (typeof BLOCKS)[number],
): { rest: string; found: string[] } {
  const found: string[] = [];
  let rest = "";
  let position = 0;
  for (const { 0: start, index } of text.matchAll(opening)) {
    if (index < position) continue;
    const end = text.indexOf(closing, index);
    if (end < 0) break;
    found.push(text.slice(index + start.length, end).trim());
    rest += text.slice(position, index);
    position = end + closing.length;
  }
  return { rest: rest + text.slice(position), found };
}
