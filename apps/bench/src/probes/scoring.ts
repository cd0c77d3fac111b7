import type { Probe } from "./conversation.ts";

/** A reply is right if it has the planted value as a word, and none of the others, which a guess could list. */
export function isRight({ answer, wrong }: Pick<Probe, "answer" | "wrong">, reply: string): boolean {
  const text = reply.replace(/^.*<\/think>/s, "").replace(/(?<=\d),(?=\d{3})/g, "");
  const words = new Set(
    text
      .normalize("NFKD")
      .toLowerCase()
      .match(/[a-z]+|\d+/g),
  );
  const has = (value: string): boolean => ["", "s"].some((ending) => words.has(value.toLowerCase() + ending));
  return has(answer) && !wrong.some(has);
}

const Z = 1.96;

/** Wilson's 95% interval for a share. */
export function interval(right: number, count: number): [low: number, high: number] {
  const centre = right + Z ** 2 / 2;
  const spread = Z * Math.sqrt((right * (count - right)) / count + Z ** 2 / 4);
  return [(centre - spread) / (count + Z ** 2), (centre + spread) / (count + Z ** 2)];
}
