import type { Classify } from "../classify/classify.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import { CompactionError } from "../types/errors.ts";
import type { SummaryReply } from "../types/index.ts";
import { anyOf, withoutControls } from "../util/text.ts";
import { parseStructure } from "../util/values.ts";

export const OVER_BUDGET = "the summary was over its budget";

export function summaryFailed(reason: string, cause?: unknown): CompactionError {
  return new CompactionError(
    "summary-failed",
    `No summary: ${reason}.`,
    cause === undefined ? {} : { cause },
  );
}

/** Errors from other code may quote the conversation or a key, so only their kind goes into our message. */
export function asSummaryFailure(cause: unknown, classify: Classify): CompactionError {
  if (cause instanceof CompactionError && cause.code === "summary-failed") return cause;
  return summaryFailed(`the strategy threw an error (${classify(cause).kind})`, cause);
}

const REASONING_TAG = /<(\/?)(?:think|thinking|reasoning|scratchpad)>/gi;
const REFUSAL = anyOf(
  /^(?:i['’]?m|i am) (?:sorry|afraid|unable|not able)|^i apologi[sz]e|^sorry\b|^as an ai\b/,
  /^(?:unfortunately,? )?i (?:can['’]?t|cannot|can not|won['’]?t|will not|must decline)\b/,
  /^(?:(?:很|非常)?抱歉|对不起|申し訳|죄송)/,
);
const ERROR_TEXT = anyOf(
  /^\[?(?:api |http )?\w*error\b(?: \w+ing \w+)?\]?\s*(?:[:(]|\d{3}\b|code\b)|^an? (?:\w+ )?error (?:has )?occurred/,
  /^[45]\d\d\s+(?:[{:]|[a-z ]*(?:error|requests?|gateway|unavailable)\b)/,
  /^(?:internal server error|service unavailable|bad gateway|too many requests|overloaded|request timed out)\b/,
  /^(?:rate limit (?:exceeded|reached)|prompt is too long|this model's maximum context|failed to (?:generate|summari[sz]e))/,
  /^(?:undefined|null|\[object Object\])$/,
);
const ERROR_PAGE = /^(?:<!doctype html|<html|Traceback \(most recent|\w*Error\b.*\n\s+at )/i;
const ERROR_MEMBER = /^(?:error|type|status|code|message|request_?id)$/i;
const TOOL_MARKUP =
  /^(?:<\|?(?:\w+:)?(?:tool_calls?|tool_use|function_calls?|invoke|function)\b|\[tool_calls\])/i;
/** A longer text is not taken for a refusal or an error, whatever it starts with. */
const SHORT_REPLY = 600;

/** Removes reasoning that a model wrote into its text, and control characters. */
export function cleanSummary(text: string): string {
  let visible = "";
  let position = 0;
  let isOpen = false;
  for (const tag of text.matchAll(REASONING_TAG)) {
    const end = tag.index + tag[0].length;
    const closes = tag[1] === "/";
    // A tag in quotes, or set off as a word within a line, is only a mention.
    const isMention =
      /\S $|[`"']$/.test(text.slice(Math.max(0, tag.index - 2), tag.index)) &&
      /^[ `"'.,)]?$/.test(text.slice(end, end + 1));
    if (isOpen ? !closes : isMention) continue;
    // If the first tag is a closing one, the chat template opened the reasoning.
    if (!isOpen && (!closes || position > 0)) visible += text.slice(position, tag.index);
    position = end;
    isOpen = !closes;
  }
  if (!isOpen) visible += text.slice(position);
  return withoutControls(visible).toWellFormed().trim();
}

/** Why a cleaned reply cannot be used as a summary, if there is a reason. */
export function findFault({ text, stop = "complete" }: SummaryReply, maxTokens: number): string | undefined {
  const isShort = text.length <= SHORT_REPLY;
  if (stop === "refusal" || (isShort && REFUSAL.test(text))) return "the summarizer refused";
  if (stop !== "complete") return "the summary was cut off";
  if (!/[\p{L}\p{N}]/u.test(text)) return "the summary was empty";
  if (TOOL_MARKUP.test(text)) return "the summarizer called a tool instead";
  if (isErrorBody(text) || ERROR_PAGE.test(text) || (isShort && ERROR_TEXT.test(text)))
    return "the summarizer returned an error as text";
  return estimateTokens(text) > maxTokens ? OVER_BUDGET : undefined;
}

function isErrorBody(text: string): boolean {
  const members = Object.keys(parseStructure(text) ?? {});
  return members.includes("error") && members.every((name) => ERROR_MEMBER.test(name));
}
