import type { Call, Step } from "./dialects/index.ts";
import { eastAsian, image, logs, prose } from "./text.ts";

/** Makes up what happens next in a conversation, awkward cases included. */
export function stepMaker(random: () => number, { broken = true } = {}) {
  let serial = 0;
  const chance = (share: number) => random() < share;
  const upTo = (limit: number) => 1 + Math.floor(random() * limit);
  const fill = (tokens: number) => [prose, logs, eastAsian][upTo(3) - 1](tokens, upTo(50));

  const call = (position: number): Call => {
    const size = chance(0.03) ? 12_000 : chance(0.2) ? upTo(20) : 100 * upTo(9);
    const text = fill(size);
    return {
      // Ids are reused from round to round, as some harnesses do.
      id: chance(0.3) ? `call_${position}` : `call_${position}_${serial++}`,
      name: ["read", "shell", "検索"][upTo(3) - 1],
      args: chance(0.04) ? { path: "big.ts", content: fill(9000) } : { path: `src/file_${serial++}.ts` },
      result: chance(0.15) ? JSON.stringify(chance(0.5) ? { output: text } : text.split(" ")) : text,
      failed: chance(0.1),
      ...(chance(0.05) && { image: image(3000, serial) }),
    };
  };
  const user = (): Step => ({
    user: `Request ${serial++}: ${fill(upTo(120))}`,
    ...(chance(0.08) && { image: image(3000, serial) }),
  });

  return {
    user,
    /** A model turn and whatever comes before the next one. */
    next(signature?: string): Step[] {
      const own = chance(0.5) ? signature : undefined;
      if (chance(0.2)) {
        const turn = [{ say: fill(100 * upTo(6)), signature: own }, user()];
        return chance(0.1)
          ? [...turn, { system: `Rule ${serial++}: be brief.` }]
          : chance(0.1)
            ? [...turn, user()]
            : turn;
      }
      const calls = Array.from({ length: chance(0.25) ? upTo(6) : 1 }, (_, position) => call(position));
      const step = { calls, signature: own, ...(chance(0.3) && { say: prose(upTo(30), serial) }) };
      if (broken && chance(0.06)) {
        calls[upTo(calls.length) - 1].result = undefined;
        return [step, user()];
      }
      if (broken && chance(0.03)) return [step, { orphan: fill(60) }];
      return [{ ...step, note: chance(0.08) ? `Note ${serial++}: also check the docs.` : undefined }];
    },
  };
}
