import { asObject } from "../json.ts";
import type { Answer, Turn } from "../types.ts";
import { sampleOf } from "./sample.ts";
import { factuality, rarityIn, sentencesOf, splitQuoted, wordsOf } from "./sentences.ts";
import { asksForSummary, summarize } from "./summarize.ts";

const QUESTION = /[?？]$|^(?:what|which|who|where|when|why|how|tell me|remind me)\b/i;
const ASKS_FOR_LENGTH =
  /\b(?:long|lengthy|detailed) (?:\w+ )?(?:answer|reply|response|story|explanation|description|poem|text|list)\b|\b(?:at length|in detail|essay|\d{3,} words|count from)\b/i;

/** A deterministic model with a few general behaviours. The first that applies gives the answer. */
export function defaultModel(turn: Turn): Answer {
  const { messages, system, tools, toolChoice, format } = turn;
  const last = messages.at(-1);
  const { said, quoted } = splitQuoted(last?.role === "user" ? last.text : "");
  const callable = toolChoice === "none" ? [] : tools;

  const mentioned = new Set(said.match(/\w+(?:[.:-]\w+)*/g));
  let chosen = callable.filter(({ name }) => mentioned.has(name));
  if (typeof toolChoice === "object")
    chosen = [tools.find(({ name }) => name === toolChoice.name) ?? { ...toolChoice, schema: {} }];
  else if (toolChoice === "required" && !chosen.length) chosen = tools.slice(0, 1);
  if (chosen.length) {
    return {
      calls: chosen.map(({ name, schema }) => ({ name, input: asObject(sampleOf(schema, "example")) })),
    };
  }

  const wantsSummary = asksForSummary(said) || (!callable.length && asksForSummary(system));
  const text = wantsSummary ? summaryFor(turn, said, quoted) : replyTo(turn, said);
  return { text: format ? JSON.stringify(sampleOf(format, text)) : text };
}

function summaryFor({ messages, system }: Turn, said: string, quoted: string): string {
  const asking = messages.at(-1)?.role === "user" ? 1 : 0;
  const material = [...messages.slice(0, messages.length - asking).map(({ text }) => text), quoted];
  // The request's own words are instructions, unless they are all there is to summarize.
  const inline = !material.some(Boolean) || !asksForSummary(said);
  return summarize(inline ? [...material, said] : material, `${system}\n${said}`);
}

function replyTo(turn: Turn, said: string): string {
  const { messages } = turn;
  const results = messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1);
  if (results.length) {
    const starts = results.map(({ text }) => sentencesOf(text.slice(0, 400).toWellFormed())[0] ?? "nothing");
    return `The tools returned: ${starts.join(" ")}`;
  }
  if (ASKS_FOR_LENGTH.test(said)) {
    const point = (_: unknown, index: number): string => `Point ${index + 1} follows from the one before it.`;
    return Array.from({ length: 40 }, point).join(" ");
  }
  const question = sentencesOf(said).findLast((sentence) => QUESTION.test(sentence));
  return question ? bestMatch(turn, question) : "Understood.";
}

/** The statement that shares the rarest words with the question. Of equals, the newest. */
function bestMatch({ system, messages }: Turn, question: string): string {
  const context = [system, ...messages.map(({ text }) => text)].flatMap(sentencesOf);
  const statements = context.filter((sentence) => !QUESTION.test(sentence));
  const words = statements.map(wordsOf);
  const rarity = rarityIn(words);
  const asked = new Set(wordsOf(question));
  let best = { text: "I do not know.", score: 0 };
  for (const [index, text] of statements.entries()) {
    const shared = (words[index] ?? []).filter((word) => asked.has(word));
    const score = shared.reduce((sum, word) => sum + 1 + rarity(word), 0) * factuality(text) ** 0.25;
    if (score > 0 && score >= best.score) best = { text, score };
  }
  return best.text;
}
