import type { ErrorKind } from "../contracts/provider.ts";
import { anyOf } from "../support/text.ts";

const RATE = anyOf(
  /rate[ _-]?limit|throttl|too many (?:\w+ )?requests|resource[ _]?(?:has been )?exhausted|quota|concurren/,
  /\bper[ _-](?:second|min|minute|hour|day|week|month)\b|tokens\/(?:min|day)|\b[tr]p[mdh]\b/,
  /\b(?:daily|hourly|weekly) (?:\w+ ){0,2}limit|wait before|(?:try again|retry) (?:in|after) [\d.]+ ?[smh]|usage limit|organization's limit/,
);
const BILLING = anyOf(
  /\bcredits?\b(?!-)|billing|afford|payment|insufficient[ _](?:funds|balance)|\bbudget (?:has been )?exceeded/,
  /monthly (?:\w+ )?limit|spend(?:ing)? limit|key with a higher|for this (?:api )?key/,
);
const FAULT = anyOf(
  /timed? ?out|deadline|(?:out of|not enough|insufficient) memory|failed to (?:allocate|load)|\boom\b|\bvram\b/,
  /overloaded|no capacity|at capacity|\bin flight\b|context cancell?ed/,
);
/** A limit that belongs to the account, not to the model. */
const PLAN = /\b(?:plan|tier|trial|subscription|account|allowance|team|upgrade)\b/i;
const ADVICE = /(?:^|[.;,]\s+)(?:please )?(?:reduce|lower|decrease|shorten|try)\b[^.\n]*/gi;

const OUTPUT =
  /max_?(?:new_|output_?|completion_)?tokens|(?:output|completion) tokens?|maximum tokens you requested|num_predict|budget_tokens/i;
const INPUT = /\b(?:inputs?|prompt|messages)\b(?! validation)|\byou requested (?:about |a total of )?\d/i;
const OUT_OF_RANGE = /exceed|too (?:large|big|high)|larger|greater|more than|above|must be|range|at most|>/i;

const CONTEXT = anyOf(
  /(?<!search_)context[ _-]?(?:length|window|size|limit)|\b(?:maximum|max|model's|available) context\b/,
  /n_ctx|max_model_len|max_seq_len|max(?:imum)? (?:allowed )?(?:model|prompt|input|sequence) (?:token )?length/,
);
const EXCESS = anyOf(
  /exceed|too (?:long|large|big)|(?:longer|larger|greater) than|overflow|beyond|(?:not|n't) fit|out of room/,
  /\b(?:above|over) the (?:max|model|context|limit)|[\d)] (?:tokens )?>=? ?[\dn]|(?:context|window) is full/,
  /(?:length|window|size|limit) (?:has been |was |is )?reached|reached (?:the|its) (?:max|model|context)/,
  /(?:length|window|size|limit) (?:is|of) (?:only )?\d.{0,40}(?:however|\bbut\b|and your|your? |resulting)/,
  /(?:however|\bbut\b).{0,60}(?:length|window|size|limit) (?:is|of) (?:only )?\d/,
);
/** Providers' own codes and sentences, which hold whatever a gateway has put around them. */
const CERTAIN = anyOf(
  /context_length_exceeded|exceed_context_size|ContextWindowExceeded|prompt is too long: \d+ tokens >/,
  /maximum context length is \d+ tokens[.,] however/,
);
const TOO_LONG = anyOf(
  /\b(?:prompt|input|messages|conversation|history|context)(?: \([^)]{0,40}\))? (?:is |are |was )?too long/,
  /(?:prompt|input)_too_long|context[ _]overflow|max_prompt_tokens_exceeded|context shift is disabled|\br[ua]n out of context/,
  /\binput token count\b.{0,20}exceeds the maximum number of tokens/,
  /`inputs` (?:tokens \+|must have less than)|max_tokens must be at least \d+, got -\d|超[过出].{0,12}上下文|上下文.{0,8}超[过出限]/,
);
/** Rate limits, plans and server faults say these things too, so they count only on a plain refusal. */
const MAYBE_TOO_LONG = anyOf(
  /\b(?:prompt|input)[ _](?:tokens?|length)\b.{0,60}(?:exceed|more than|greater than(?! or)|over the limit|supports up to|should be \[)/,
  /too many (?:input |prompt )?tokens|tokens? limit.{0,20}exceeded|exceed(?:s|ed)?.{0,30}(?:token limit|max \w+ tokens)/,
  /\b(?:request|prompt|input|messages|conversation)\b.{0,60}(?:too large|exceeds?\b).{0,60}\d tokens/,
  /\btokens\b.{0,40}(?:exceeds?|but|over|above) the model(?:'s)? (?:limit|max|only|supports|accepts|allows)/,
  /prompt exceeds (?:the )?max(?:imum)? length|tokens in request more than|reduce the length of the (?:input )?messages/,
  /message you submitted was too long/,
);

const TOO_LARGE = anyOf(
  /(?:request|payload|entity|body|content|message)[ _](?:is |size )?too[ _]large|exceeds the maximum size|larger than max/,
  /(?:payload|body|request) size|string value length|maximum length \d{6,}|too many (?:images|documents)|too much media/,
  /\b(?:images?|pdf|documents?|files?)\b.{0,60}(?:exceeds?|too (?:large|big)).{0,60}(?:[kmg]i?b\b|bytes|pixels|size|pages)/,
);
const INVALID_HISTORY = anyOf(
  /tool_(?:use|result|call)s?(?:_ids?)?\b.{0,80}(?:without|must (?:be|have)|unexpected|not found|did not have)/,
  /unexpected.{0,20}tool_|no tool (?:call|output) found|must be a response to|function (?:call|response) (?:turn|parts)/,
  /roles must alternate|last role|must (?:end|start|begin) with a user|first message must|system message must|prefill/,
  /without its required|(?:invalid|missing|corrupted)\W.{0,20}signature|encrypted.content.{0,60}not be verified|content can't be empty/,
);
const CHAIN_LOST =
  /previous[ _](?:response|interaction).{0,80}(?:not.found|cannot be used|expired)|(?:unsupported|not support).{0,20}previous_|items are not persisted/i;

/** What an error's wording means in any provider's terms. Look-alikes are ruled out before an overflow is ruled in. */
export function kindOfWording(message: string, status: number | undefined): ErrorKind | undefined {
  const text = message.replace(/https?:\/\/\S+/g, "");
  if (CERTAIN.test(text)) return "overflow";
  if (RATE.test(text)) return "rate-limit";
  if (BILLING.test(text) || FAULT.test(text) || status === 402)
    return status === 429 ? "rate-limit" : "other";
  if (TOO_LONG.test(text)) return "overflow";
  const complaint = text.replace(ADVICE, "");
  const blamesInput =
    INPUT.test(text) && (CONTEXT.test(text) || /\b(?:prompt|input)[ _](?:tokens?|length)\b/i.test(text));
  if (OUTPUT.test(complaint) && OUT_OF_RANGE.test(complaint) && !blamesInput) return "output-limit";
  if (CONTEXT.test(text) && EXCESS.test(text)) return "overflow";

  if (status === 429) return undefined;
  const isPlainRefusal = status === undefined || status === 400 || status === 413 || status === 422;
  if (isPlainRefusal && MAYBE_TOO_LONG.test(text) && !PLAN.test(text)) return "overflow";
  if (TOO_LARGE.test(text)) return "too-large";
  if (CHAIN_LOST.test(text)) return "chain-lost";
  return INVALID_HISTORY.test(text) && status !== 401 && status !== 403 ? "invalid-history" : undefined;
}
