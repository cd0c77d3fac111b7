// Small models often write something else in place of a summary.

import { anyOf } from "../util/text.ts";
import { sum } from "../util/values.ts";
import { isToolCall, TOOL_MARKUP } from "./check.ts";
import { withoutCode } from "./clean.ts";
import { SUMMARY_PROMPT } from "./prompt.ts";
import { ACTIVITY_SPEAKER, AUTHOR_SPEAKERS, REQUEST_SPEAKER, SUMMARY_SPEAKER } from "./transcript.ts";

/** What comes before a tool call counts as a summary only from this length on. Less merely announces the call. */
const SHORTEST_BEFORE_CALL = 200;
const CALL_AFTER_TEXT = new RegExp(`(?<=^|[.:!。])(?:${TOOL_MARKUP.source})(?![^\\s>]{0,40}> \\w)`, "im");

const SPEAKERS = [...Object.values(AUTHOR_SPEAKERS), "assistant", "system", "tool", "earlier record"];
const SPEAKER_LINE = new RegExp(
  `^§ ?(?:(?:${SPEAKERS.join("|")})(?: \\[item \\d+\\])?(?::| *$)|(?:call|result|error|reasoning) of .*)`,
  "gim",
);
/** The material of a merge is notes already, so a reply that keeps its headings is still a summary. */
const MERGE_HEADING = new RegExp(
  `^§ (?:${SUMMARY_SPEAKER}|${ACTIVITY_SPEAKER}|${REQUEST_SPEAKER})$\\n?`,
  "gm",
);

/** Removes what a model may put around a good summary: the prompt's own frame, and a tool call at the end. */
export function withoutStrayEnds(reply: string): string {
  const notes = reply.replace(MERGE_HEADING, "");
  const isTranscript = notes.search(SPEAKER_LINE) >= 0;
  const text = (isTranscript ? notes : notes.replace(/^<summary-input>|\n<\/summary-input>$/g, "")).trim();
  const call = withoutCode(text).search(CALL_AFTER_TEXT);
  if (call < 0) return text;
  return call < SHORTEST_BEFORE_CALL ? text.slice(call) : text.slice(0, call).trimEnd();
}

/**
 * How a reply shows that it is no summary, if it does. The time taken is linear in the text. A caller's own function
 * may use no model, so it may quote the transcript, repeat itself or answer with a single word.
 */
export function findDerailment(text: string, prompt: string, isFromModel: boolean): string | undefined {
  if (!isFromModel && /^\p{L}{1,20}\.?$/u.test(text)) return undefined;
  if (isGarbled(text)) return "the summary was garbled";
  if (isFromModel && isLoop(text)) return "the summarizer repeated itself";
  if ((isFromModel && copiesTranscript(text, prompt)) || copiesInstructions(text, prompt))
    return "the summarizer repeated its prompt";
  if (isOnlyHeadings(text) || (isFromModel && isOnlyAboutTheTask(text))) return "the summary was empty";
  if (isConversation(text)) return "the summarizer answered instead of summarizing";
  return undefined;
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const ALPHABETS = [/\p{sc=Cyrillic}/u, /\p{sc=Arabic}/u, /\p{sc=Hebrew}/u, /\p{sc=Devanagari}/u];

/** Broken weights or a wrong tokenizer give undecodable bytes, symbols, or pieces of unrelated words. */
function isGarbled(text: string): boolean {
  const prose = withoutCode(text);
  const count = (pattern: RegExp): number => prose.match(pattern)?.length ?? 0;
  const letters = count(/[\p{L}\p{M}\p{N}]/gu);
  const broken = count(/\ufffd|\[object Object\]|<(?:unk|pad|unused\d+)>/g);
  if (broken >= 3 && broken > letters / 25) return true;
  // The symbols that draw tables, rules and trees do not count.
  if (count(/[^\p{L}\p{M}\p{N}\s`|:=_*#.+\u2500-\u257f-]/gu) > Math.max(20, 1.5 * letters)) return true;

  const words = [...new Set(prose.split(/\s+/))];
  // Chinese or Korean text often runs into Latin words, but no language joins these alphabets to others.
  const mixed = words.filter(
    (word) =>
      ALPHABETS.some((alphabet) => alphabet.test(word)) &&
      (UNSPACED.test(word) || /[a-z]{2}[^\P{L}\p{sc=Latin}]|[\p{sc=Cyrillic}][a-z]{2}/u.test(word)),
  );
  const plain = words.filter((word) => /^[a-z]{4,}$/.test(word));
  const unspeakable = plain.filter((word) => /[^aeiouy]{4}/.test(word));
  return mixed.length > Math.max(3, words.length / 5) || unspeakable.length > Math.max(8, 0.4 * words.length);
}

/** A repetition is found by the last place at which this many characters were the same. */
const PROBE_LENGTH = 24;
const FEWEST_REPEATS = 4;
const LONGEST_RULE = 120;

/** Only exact repeats count, apart from the numbers of a list. The rows of a table differ somewhere. */
export function isLoop(reply: string): boolean {
  // Quoted data may well repeat. A fence around the whole reply does not make it a quotation.
  const lines = (reply.startsWith("```") ? reply : reply.replace(/^ {0,8}```.*?^ {0,8}```/gms, "```"))
    .split("\n")
    .map((line) => line.trim().replace(/^\d+[.)] /, ""));
  const text = lines.join(" ").replace(/\s+/g, " ");
  const sentences = lines.flatMap((line) => line.split(/(?<=[.!?] |。)/)).map((sentence) => sentence.trim());
  // Code repeats its lines in any order, and so do the short entries under similar headings.
  const long = text.includes("```") ? [] : sentences.filter(({ length }) => length >= PROBE_LENGTH);
  const repeated = sum(long, ({ length }) => length) - sum(new Set(long), ({ length }) => length);
  return repeated > 0.7 * text.length || periodicLength(text) > Math.min(0.4 * text.length, 1000);
}

/** How many characters belong to runs in which one piece of text comes several times in a row. */
function periodicLength(text: string): number {
  const seen = new Map<string, number>();
  let total = 0;
  let period = 0;
  let start = 0;
  let counted = 0;
  for (let end = PROBE_LENGTH; end <= text.length + 1; end++) {
    if (period > 0 && text[end - 1] !== text[end - 1 - period]) {
      // A rule is a long run too, so symbols alone count only where they run on at the end of the reply.
      const runsOn = end > text.length && end - start > LONGEST_RULE;
      const isRule = !runsOn && !/[\p{L}\p{N}]/u.test(text.slice(end - PROBE_LENGTH, end - 1));
      if (end - start >= FEWEST_REPEATS * period && !isRule) {
        total += end - 1 - Math.max(start, counted);
        counted = end - 1;
      }
      period = 0;
    }
    const probe = text.slice(end - PROBE_LENGTH, end);
    const earlier = seen.get(probe);
    if (period === 0 && earlier !== undefined) {
      period = end - earlier;
      start = earlier - PROBE_LENGTH;
    }
    seen.set(probe, end);
  }
  return total;
}

/** Picked sentences may be neighbours by chance, but not for this long, and less so across several speakers. */
const LONGEST_PICK = 300;

/**
 * Whether the reply copies the transcript or goes on with it. Its headings alone do not show that, because a model
 * that picks out the main sentences may keep each speaker's heading once.
 */
function copiesTranscript(text: string, prompt: string): boolean {
  // A fence around the whole reply does not make it a quotation.
  const prose = text.startsWith("```") ? text : withoutCode(text);
  if (/^<\/?summary-input>$/m.test(prose)) return true;
  const headings = prose.match(SPEAKER_LINE) ?? [];
  if (headings.length === 0) return false;
  const known = new Set(wordsOf(prompt));
  const isPicked =
    new Set(headings).size === headings.length && wordsOf(text).every((word) => known.has(word));
  return !isPicked || (text.length > LONGEST_PICK / headings.length && prompt.includes(text));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

const PHRASE_WORDS = 5;

function copiesInstructions(text: string, prompt: string): boolean {
  const phrasesOf = (passage: string): string[] => {
    const words = wordsOf(passage);
    return words
      .slice(PHRASE_WORDS - 1)
      .map((_, index) => words.slice(index, index + PHRASE_WORDS).join(" "));
  };
  // A summary may quote the material, and whatever the caller's guidance tells it to keep.
  const instructions = prompt
    .replace(/<summary-input>\n.*\n<\/summary-input>/s, "")
    .replace(/\nAlso follow this guidance.*\n/s, "\n");
  const known = new Set(phrasesOf(instructions));
  const phrases = phrasesOf(text);
  return phrases.filter((phrase) => known.has(phrase)).length > phrases.length / 2;
}

const HEADINGS = SUMMARY_PROMPT.match(/(?<=^- )[^:\n]+/gm) ?? [];
const HEADING_OR_BLANK = new RegExp(
  `\\b(?:${HEADINGS.join("|")}|(?:working )?notes|summary|none(?: yet)?|n/a|tbd|empty|unknown|not (?:specified|stated|provided|applicable))\\b`,
  "gi",
);

const ONE_LINE_SECTION = new RegExp(`^(?:- )?\\**(?:${HEADINGS.join("|")})\\**:\\** (.+)(?:\\n+|$)`, "gim");

/** A small model fills the headings for which it has nothing with a sentence that it has written under another. */
export function withoutFiller(summary: string): string {
  const seen = new Set<string>();
  const rest = summary.replace(ONE_LINE_SECTION, (section, content: string) => {
    const isFiller = content.length >= PROBE_LENGTH && seen.has(content.trim());
    seen.add(content.trim());
    return isFiller ? "" : section;
  });
  return rest.trim();
}

function isOnlyHeadings(text: string): boolean {
  const isOutline = /[\n:#]/.test(text);
  const content = text.replace(/^ *\d+[.)] /gm, "").replace(HEADING_OR_BLANK, "");
  return isOutline && !/[\p{L}\p{N}]/u.test(content);
}

const TASK_WORDS = new Set([...wordsOf(SUMMARY_PROMPT), ...wordsOf("has have ended over complete here")]);

/** Whether the reply is one sentence about the conversation as such, with no word of what was said in it. */
function isOnlyAboutTheTask(text: string): boolean {
  return (
    /^The (?:assistant|conversation) [^.\n]{0,80}\.?$/.test(text) &&
    wordsOf(text).every((word) => TASK_WORDS.has(word))
  );
}

/** A longer reply has something to say, however it begins. */
const SHORT_REPLY = 500;
const ACKNOWLEDGEMENT =
  /^(?:(?:ok(?:ay)?|sure(?: thing)?|yes|understood|got it|noted|acknowledged|certainly|of course|alright|all right|will do|no problem|great|thanks|thank you|hello|hi|you['’]re welcome|好的|明白了?|收到|了解(?:しました)?|わかりました|알겠습니다)(?:[,.!，。！] ?|$))+/i;
const MATERIAL = "(?:text|conversation|content|material|transcript|notes|input|document)";
const ASKS_FOR_MATERIAL = anyOf(
  new RegExp(
    `^(?:please|(?:could|can|would) you(?: please)?) (?:provide|share|paste|send|give)\\b.{0,40}${MATERIAL}`,
  ),
  new RegExp(
    `^(?:i (?:don['’]t|do not) see|(?:it \\w+ (?:that |like )?)?you (?:haven['’]t|have not|didn['’]t|forgot))\\b.{0,40}${MATERIAL}`,
  ),
  new RegExp(`^(?:there is )?no ${MATERIAL} (?:(?:was |has been )?provided|to summari[sz]e)|^请提供`),
);
const SMALL_TALK = anyOf(
  /^here(?:['’]s| is| are)\b[^:]{0,40}\b(?:summary|notes)\b[^:]{0,60}:?$/,
  /^(?:(?:now|next|first),? )?(?:let me|let['’]s|i['’]ll|i will|i(?:['’]m| am) (?:going to|ready|happy|here)|i['’]d be (?:happy|glad)|i can help)\b(?!.*: \S)/,
  /^(?:(?:how|what) (?:else )?(?:can|may) i|what would you like|would you like|do you want me|is there anything|please let me know|feel free)\b/,
  /^(?:i understand(?: the \w+)?|i (?:have|['’]ve) (?:read|noted) (?:the|your) \w+|thanks? (?:you )?for .*)[.!]?$/,
);

/** Whether the model only acknowledges the prompt, asks for the material, or announces the assistant's next step. */
function isConversation(text: string): boolean {
  const [firstLine = "", ...rest] = text.split("\n");
  if (firstLine.length > SHORT_REPLY) return false;
  if (firstLine.length < SHORTEST_BEFORE_CALL && isToolCall(rest.join("\n").trim())) return true;
  if (text.length > SHORT_REPLY) return false;
  const sentences = text
    .split(/\n|(?<=[.!?]) /)
    .map((sentence) => sentence.trim().replace(ACKNOWLEDGEMENT, ""))
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence) && !SMALL_TALK.test(sentence));
  return sentences[0] === undefined || ASKS_FOR_MATERIAL.test(sentences[0]);
}
