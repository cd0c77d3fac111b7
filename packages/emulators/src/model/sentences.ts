const BOUNDARY = /\n|\\n|<\/?[a-z][^<>]{0,200}>|(?<=[.!?])\s|(?<=[。！？])/i;
const SPEAKER = /^[\s*#>-]*(?:\[?(?:user|assistant|tool|human|model)\b\]?:|\[\w+\])?\s*/i;
const LONGEST = 240;

const COMMON = new Set(
  `a an and are as at be by can did do does for from had has have how i in is it its me my of on or our please so
  that the their there they this to was we were what when where which who why will with you your`.split(
    /\s+/,
  ),
);

/** The sentences of a text, without markup or speaker labels. A very long one comes in pieces. */
export function sentencesOf(text: string): string[] {
  return text
    .split(BOUNDARY)
    .flatMap((part) => (part.length > LONGEST ? part.split(/ (?=[A-Z][a-z]+ [a-z])/) : part))
    .flatMap((part) => (part.length > LONGEST ? (part.match(/.{1,240}(?=\s|$)|.{1,240}/gu) ?? []) : part))
    .map((part) => part.replace(SPEAKER, "").trim())
    .filter((part) => /[\p{L}\p{N}]/u.test(part));
}

/** The distinct words that carry meaning. */
export function wordsOf(sentence: string): string[] {
  const words = sentence.toLowerCase().match(/[\p{L}\p{N}]+(?:[_-][\p{L}\p{N}]+)*/gu);
  return [...new Set(words)].filter((word) => !COMMON.has(word));
}

/** Gives each word a weight up to 1, which falls with the number of sentences that use it. */
export function rarityIn(sentences: string[][]): (word: string) => number {
  const uses = new Map<string, number>();
  for (const words of sentences) for (const word of words) uses.set(word, (uses.get(word) ?? 0) + 1);
  return (word) => 1 / (1 + Math.log(uses.get(word) ?? 1));
}

/** Above 1 for a sentence that states something, and for one that holds a figure or a name in capitals. */
export function factuality(sentence: string): number {
  const states = /\b(?:is|are|was|were|must|never|always)\b/.test(sentence) && !sentence.endsWith("?");
  return (states ? 1.5 : 1) * (/\d/.test(sentence) ? 1.4 : 1) * (/[A-Z]{3}/.test(sentence) ? 1.3 : 1);
}

/** Separates what a message says from the material that it quotes between tags. */
export function splitQuoted(text: string): { said: string; quoted: string } {
  const closings = new Map<string, number>();
  for (const { 0: tag, index } of text.matchAll(/<\/[a-z][\w:-]*>/gi)) {
    closings.set(tag.slice(2, -1), index + tag.length);
  }
  let said = "";
  let quoted = "";
  let position = 0;
  for (const { 1: name = "", index } of text.matchAll(/<([a-z][\w:-]*)(?:\s[^<>]{0,200})?>/gi)) {
    const end = closings.get(name) ?? 0;
    if (index < position || end <= index) continue;
    said += `${text.slice(position, index)}\n`;
    quoted += `${text.slice(index, end)}\n`;
    position = end;
  }
  return { said: said + text.slice(position), quoted };
}
