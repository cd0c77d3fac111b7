import type { SummaryReply } from "../contracts/summarizer.ts";
import { estimateTokens } from "../measure/estimate.ts";
import { withoutControls } from "../support/text.ts";
import { parseStructure, valueAt } from "../support/values.ts";

const REASONING_TAG = /<(\/?)(?:think|thinking|reasoning|scratchpad)>/gi;
const REFUSAL =
  /^(?:(?:i['’]?m|i am) (?:sorry|afraid|unable|not able)|i apologi[sz]e|sorry\b|(?:unfortunately, )?i (?:can['’]?t|cannot|can not|won['’]?t|will not|must decline)\b|as an ai\b|(?:很|非常)?抱歉|对不起|申し訳|죄송)/i;
const ERROR_TEXT =
  /^(?:\[?(?:api |http )?\w*error\b(?: \w+ing \w+)?\]?\s*(?:[:(]|\d{3}\b|code\b)|[45]\d\d\s+(?:[{:]|[a-z ]*(?:error|requests?|gateway|unavailable)\b)|internal server error\b)/i;
const TOOL_MARKUP =
  /^(?:<\|?(?:\w+:)?(?:tool_calls?|tool_use|function_calls?|invoke|function)\b|\[tool_calls\])/i;
/** A text longer than this says more than no, whatever it opens with. */
const SHORT_REPLY = 600;

/** Removes reasoning that a model wrote into its text, and control characters. */
export function cleanSummary(text: string): string {
  let visible = "";
  let position = 0;
  let isOpen = false;
  for (const tag of text.matchAll(REASONING_TAG)) {
    const closes = tag[1] === "/";
    if (closes) {
      // With nothing open, the model's template opened the reasoning, and all that came before was part of it.
      if (!isOpen && position > 0) visible += text.slice(position, tag.index);
      position = tag.index + tag[0].length;
    } else if (!isOpen) {
      visible += text.slice(position, tag.index);
      position = tag.index;
    }
    isOpen = !closes;
  }
  // A tag left open at the start is unfinished reasoning. Further on, it is only being talked about.
  if (!isOpen || /\S/.test(visible)) visible += text.slice(position);
  return withoutControls(visible).toWellFormed().trim();
}

/** Why a cleaned reply cannot be used as a summary, if there is a reason. */
export function faultOf({ text, stop = "complete" }: SummaryReply, maxTokens: number): string | undefined {
  if (stop === "refusal") return "the summarizer refused";
  if (stop !== "complete") return "the summary was cut off";
  if (!/[\p{L}\p{N}]/u.test(text)) return "the summary was empty";
  if (TOOL_MARKUP.test(text)) return "the summarizer called a tool instead";
  if (valueAt(parseStructure(text), "error")) return "the summarizer returned an error as text";
  if (text.length <= SHORT_REPLY) {
    if (REFUSAL.test(text)) return "the summarizer refused";
    if (ERROR_TEXT.test(text)) return "the summarizer returned an error as text";
  }
  return estimateTokens(text) > maxTokens ? "the summary was over its budget" : undefined;
}
