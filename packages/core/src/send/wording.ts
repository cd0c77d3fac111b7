import type { ErrorKind } from "../contracts/provider.ts";

const any = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const RATE = any(
  /rate[ _-]?limit|throttl|too many requests|resource[ _]?(?:has been )?exhausted|quota/,
  /\bper[ _-](?:second|min|minute|hour|day|month)\b|tokens\/(?:min|day)|\b[tr]p[mdh]\b|\b(?:daily|hourly|weekly) (?:\w+ ){0,2}limit/,
  /wait before|(?:try again|retry) (?:in|after) \d|usage limit/,
);
const BILLING =
  /\bcredits?\b|billing|afford|payment|insufficient[ _](?:funds|balance)|\bbudget (?:has been )?exceeded|monthly limit|spend(?:ing)? limit|key with a higher/i;

const OUTPUT =
  /max_?(?:new_|output_?|completion_)?tokens|(?:output|completion) tokens?|maximum tokens you requested|num_predict/i;
const INPUT = /\b(?:inputs?|prompt|messages)\b(?! validation)|\byou requested (?:about |a total of )?\d/i;
const EXCESS =
  /exceed|too (?:long|large|many|big|high)|longer|larger|greater|more than|overflow|over the|beyond|above|however|\bbut\b|only|not enough|(?:not|n't) fit|reduce|reached|is full|must be|range|at most|>/i;

const CONTEXT = any(
  /context[ _-]?(?:length|window|size|limit)|(?:maximum|max|model's|available) context/,
  /n_ctx|max_model_len|max_seq_len|max(?:imum)? (?:allowed )?(?:model|prompt|input|sequence) (?:token )?length/,
);
const TOO_LONG = any(
  /\b(?:prompt|input|messages|conversation|history|context)(?: \([^)]{0,40}\))? (?:is |are |was )?too long|prompt_too_long|context[ _]overflow/,
  /\b(?:prompt|input)[ _](?:tokens?|length)\b.{0,60}(?:exceed|more than|greater than|only supports|should be \[)/,
  /too many (?:input|prompt) tokens|max_prompt_tokens_exceeded|tokens in request more than|context shift is disabled/,
  /`inputs` (?:tokens \+|must have less than)|reduce the length of the (?:input )?messages/,
  /\b(?:request|prompt|input|messages)\b.{0,60}(?:too large|exceeds?).{0,60}\d tokens/,
);
/** Rate limits and server faults say these things too. */
const MAYBE_TOO_LONG = /too many tokens|tokens? limit.{0,20}exceeded|exceed(?:s|ed).{0,30}token limit/i;

const TOO_LARGE = any(
  /(?:request|payload|entity|body|content|message)[ _](?:is |size )?too[ _]large|exceeds the maximum size|larger than max/,
  /(?:payload|body|request) size|string value length|maximum length \d{6,}|too many (?:images|documents)|too much media/,
  /\b(?:images?|pdf|documents?|files?)\b.{0,60}(?:exceeds?|too (?:large|big)).{0,60}(?:[kmg]i?b\b|bytes|pixels|size|pages)/,
);
const INVALID_HISTORY = any(
  /tool_(?:use|result|call)s?(?:_ids?)?\b.{0,80}(?:without|must (?:be|have)|unexpected|not found|did not have)|unexpected.{0,20}tool_/,
  /no tool (?:call|output) found|must be a response to|function (?:call|response) (?:turn|parts)|without its required/,
  /roles must alternate|last role|must (?:end|start|begin) with a user|first message must|system message must|prefill/,
);

/** What an error's wording means in any provider's terms. Look-alikes are ruled out before an overflow is ruled in. */
export function kindOfWording(text: string, status: number | undefined): ErrorKind | undefined {
  if (RATE.test(text)) return "rate-limit";
  if (BILLING.test(text) || status === 402) return "other";
  if (/context_length_exceeded|exceed_context_size/.test(text)) return "overflow";
  if (OUTPUT.test(text) && EXCESS.test(text) && !INPUT.test(text)) return "output-limit";
  if (CONTEXT.test(text) && EXCESS.test(text)) return "overflow";
  if (TOO_LONG.test(text) && (status !== 429 || /too long/i.test(text))) return "overflow";
  if (status === 429) return undefined;
  if (TOO_LARGE.test(text)) return "too-large";
  if (MAYBE_TOO_LONG.test(text) && (status ?? 400) < 500) return "overflow";
  return INVALID_HISTORY.test(text) ? "invalid-history" : undefined;
}
