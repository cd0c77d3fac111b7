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
    opening: new RegExp(`^${GEMINI_RULES}\\n`, "m"),
    closing: "--- End Project Context ---",
  },
  {
    sign: "<system-reminder>",
    opening: /^<system-reminder>\n(?=(?:Instructions from:|Contents of) .{1,500}\.md\b)/m,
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
    const { text } = result.part;
    for (const { opening, closing } of blocks) {
      const start = opening.exec(text);
      const end = start ? text.indexOf(closing, start.index) : -1;
      if (!start || end < 0) continue;
      rests.set(result, (text.slice(0, start.index) + text.slice(end + closing.length)).trimEnd() || "\n");
      const block = `<project-rules>\n${text.slice(start.index + start[0].length, end).trim()}\n</project-rules>`;
      rules.set(result.item, [...(rules.get(result.item) ?? []), block]);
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
