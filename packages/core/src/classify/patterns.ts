// Above each pattern is a part of a real message that it matches. The tests hold the whole messages.
import type { ErrorClass, ErrorKind } from "../types/index.ts";
import { anyOf } from "../util/text.ts";
import { sum } from "../util/values.ts";

const RATE_LIMIT = anyOf(
  // Gemini: "You exceeded your current quota"
  /rate[ _-]?limit|throttl|too many (?:\w+ )?requests|resource[ _]?(?:has been )?exhausted|quota|concurren/,
  // Cerebras: "Tokens per minute limit exceeded"
  /\bper[ _-](?:second|min|minute|hour|day|week|month)\b|tokens\/(?:min|day)|\b[tr]p[mdh]\b/,
  // Bedrock: "Too many tokens, please wait before trying again"
  /\b(?:daily|hourly|weekly) (?:\w+ ){0,2}limit|wait before|(?:try again|retry) (?:in|after) [\d.]+ ?[smh]|usage limit|organization's limit/,
);
const BILLING = anyOf(
  // OpenRouter: "This request requires more credits"
  /\bcredits?\b(?!-)|billing|afford|payment|insufficient[ _](?:funds|balance)|\bbudget (?:has been )?exceeded/,
  // OpenRouter: "create a key with a higher monthly limit"
  /monthly (?:\w+ )?limit|spend(?:ing)? limit|key with a higher|for this (?:api )?key/,
);
const SERVER_FAULT = anyOf(
  // Gemini: "Deadline expired before operation could complete"
  /timed? ?out|deadline|(?:out of|not enough|insufficient) memory|failed to (?:allocate|load)|\boom\b|\bvram\b/,
  // Anthropic: "Overloaded"
  /overloaded|no capacity|at capacity|\bin flight\b|context cancell?ed/,
);
// These words mark a limit of the account, not of the model.
// OpenRouter: "upgrade to a paid account"
const PLAN = /\b(?:plan|tier|trial|subscription|account|allowance|team|upgrade)\b/i;
// OpenAI: "Please reduce the length of the messages"
const ADVICE = /(?:^|[.;,]\s+)(?:please )?(?:reduce|lower|decrease|shorten|try)\b[^.\n]*/gi;

// OpenAI: "max_tokens is too large: 8192"
const OUTPUT =
  /max_?(?:new_|output_?|completion_)?tokens|(?:output|completion) tokens?|maximum tokens you requested|num_predict|budget_tokens/i;
// vLLM: "your request has 24235 input tokens"
const INPUT = /\b(?:inputs?|prompt|messages)\b(?! validation)|\byou requested (?:about |a total of )?\d/i;
// Anthropic: "input length and `max_tokens` exceed context limit"
const INPUT_SIZE = /\b(?:prompt|input)[ _](?:tokens?|length)\b/i;
// DeepSeek: "the valid range of max_tokens is [1, 393216]"
const OUT_OF_RANGE = /exceed|too (?:large|big|high)|larger|greater|more than|above|must be|range|at most|>/i;

const CONTEXT = anyOf(
  // OpenAI: "Your input exceeds the context window of this model"
  /(?<!search_)context[ _-]?(?:length|window|size|limit)|\b(?:maximum|max|model's|available) context\b/,
  // vLLM: "is longer than the maximum model length of 65536"
  /n_ctx|max_model_len|max_seq_len|max(?:imum)? (?:allowed )?(?:model|prompt|input|sequence) (?:token )?length/,
);
const EXCESS = anyOf(
  // llama.cpp: "the request exceeds the available context size"
  /exceed|too (?:long|large|big)|(?:longer|larger|greater) than|overflow|beyond|(?:not|n't) fit|out of room/,
  // LM Studio: "Cannot truncate prompt with n_keep (15028) >= n_ctx (7424)"
  /\b(?:above|over) the (?:max|model|context|limit)|[\d)] (?:tokens )?>=? ?[\dn]|(?:context|window) is full/,
  // Claude Code: "The model has reached its context window limit"
  /(?:length|window|size|limit) (?:has been |was |is )?reached|reached (?:the|its) (?:max|model|context)/,
  // xAI: "maximum prompt length is 131072 but the request contains 537812 tokens"
  /(?:length|window|size|limit) (?:is|of) (?:only )?\d.{0,40}(?:however|\bbut\b|and your|your? |resulting)/,
  // vLLM: "However, the model's context length is only 202752 tokens"
  /(?:however|\bbut\b).{0,60}(?:length|window|size|limit) (?:is|of) (?:only )?\d/,
);
/** These always mean an overflow, whatever text a gateway has put around them. */
const CERTAIN = anyOf(
  // Anthropic: "prompt is too long: 210118 tokens > 200000 maximum"
  /context_length_exceeded|exceed_context_size|ContextWindowExceeded|prompt is too long: \d+ tokens >/,
  // OpenAI: "This model's maximum context length is 128000 tokens. However"
  /maximum context length is \d+ tokens[.,] however/,
);
const TOO_LONG = anyOf(
  // Bedrock: "Input is too long for requested model"
  /\b(?:prompt|input|messages|conversation|history|context)(?: \([^)]{0,40}\))? (?:is |are |was )?too long/,
  // llama.cpp: "context shift is disabled"
  /(?:prompt|input)_too_long|context[ _]overflow|max_prompt_tokens_exceeded|context shift is disabled|\br[ua]n out of context/,
  // Gemini: "The input token count (1200293) exceeds the maximum number of tokens allowed"
  /\binput token count\b.{0,20}exceeds the maximum number of tokens/,
  // TGI: "`inputs` tokens + `max_new_tokens` must be <= 2048"
  /`inputs` (?:tokens \+|must have less than)|max_tokens must be at least \d+, got -\d|超[过出].{0,12}上下文|上下文.{0,8}超[过出限]/,
);
/** Rate limits and server faults use these words too, so they count only with status 400, 413, 422 or none. */
const MAYBE_TOO_LONG = anyOf(
  // GitHub Copilot: "prompt token count of 93854 exceeds the limit of 90000"
  /\b(?:prompt|input)[ _](?:tokens?|length)\b.{0,60}(?:exceed|more than|greater than(?! or)|over the limit|supports up to|should be \[)/,
  // Moonshot: "Your request exceeded model token limit: 262144"
  /too many (?:input |prompt )?tokens|tokens? limit.{0,20}exceeded|exceed(?:s|ed)?.{0,30}(?:token limit|max \w+ tokens)/,
  // GitHub Models: "Request body too large for gpt-4o model. Max size: 8000 tokens"
  /\b(?:request|prompt|input|messages|conversation)\b.{0,60}(?:too large|exceeds?\b).{0,60}\d tokens/,
  // No real message is known. This generalizes the others.
  /\btokens\b.{0,40}(?:exceeds?|but|over|above) the model(?:'s)? (?:limit|max|only|supports|accepts|allows)/,
  // Z.ai: "tokens in request more than max tokens allowed"
  /prompt exceeds (?:the )?max(?:imum)? length|tokens in request more than|reduce the length of the (?:input )?messages/,
  // ChatGPT: "The message you submitted was too long"
  /message you submitted was too long/,
);

const TOO_LARGE = anyOf(
  // Anthropic: "Request exceeds the maximum size"
  /(?:request|payload|entity|body|content|message)[ _](?:is |size )?too[ _]large|exceeds the maximum size|larger than max/,
  // OpenAI: "Expected a string with maximum length 10485760"
  /(?:payload|body|request) size|string value length|maximum length \d{6,}|too many (?:images|documents)|too much media/,
  // Anthropic: "image dimensions exceed max allowed size: 8000 pixels"
  /\b(?:images?|pdf|documents?|files?)\b.{0,60}(?:exceeds?|too (?:large|big)).{0,60}(?:[kmg]i?b\b|bytes|pixels|size|pages)/,
);
const INVALID_HISTORY = anyOf(
  // Anthropic: "`tool_use` ids were found without `tool_result` blocks"
  /tool_(?:use|result|call)s?(?:_ids?)?\b.{0,80}(?:without|must (?:be|have)|unexpected|not found|did not have)/,
  // OpenAI: "No tool call found for function call output"
  /unexpected.{0,20}tool_|no tool (?:call|output) found|must be a response to|function (?:call|response) (?:turn|parts)/,
  // Azure: "Expected last role to be one of: [tool, user] but got assistant"
  /roles must alternate|last role|must (?:end|start|begin) with a user|first message must|system message must|prefill/,
  // OpenAI: "was provided without its required 'reasoning' item"
  /without its required|(?:invalid|missing|corrupted)\W.{0,20}signature|encrypted.content.{0,60}not be verified|content can't be empty/,
);
// OpenAI: "Previous response with id 'resp_1' not found"
const CHAIN_LOST =
  /previous[ _](?:response|interaction).{0,80}(?:not.found|cannot be used|expired)|(?:unsupported|not support).{0,20}previous_|items are not persisted/i;

/** Classifies a message from any provider. Errors that only resemble an overflow are ruled out first. */
export function classifyMessage(message: string, status: number | undefined): ErrorKind | undefined {
  const text = message.replace(/https?:\/\/\S+/g, "");
  if (CERTAIN.test(text)) return "overflow";
  if (RATE_LIMIT.test(text)) return "rate-limit";
  if (BILLING.test(text) || SERVER_FAULT.test(text) || status === 402)
    return status === 429 ? "rate-limit" : "other";
  if (TOO_LONG.test(text)) return "overflow";
  const complaint = text.replace(ADVICE, "");
  const blamesInput = INPUT.test(text) && (CONTEXT.test(text) || INPUT_SIZE.test(text));
  if (OUTPUT.test(complaint) && OUT_OF_RANGE.test(complaint) && !blamesInput) return "output-limit";
  if (CONTEXT.test(text) && EXCESS.test(text)) return "overflow";

  if (status === 429) return undefined;
  const isPlainRefusal = status === undefined || status === 400 || status === 413 || status === 422;
  if (isPlainRefusal && MAYBE_TOO_LONG.test(text) && !PLAN.test(text)) return "overflow";
  if (TOO_LARGE.test(text)) return "too-large";
  if (CHAIN_LOST.test(text)) return "chain-lost";
  return INVALID_HISTORY.test(text) && status !== 401 && status !== 403 ? "invalid-history" : undefined;
}

// These match lower case without digit separators. Each list runs from the most specific to the most general.
const LIMITS = [
  // LM Studio: "n_keep (15028) >= n_ctx (7424)"
  /n_ctx[ =(]+(\d+)/,
  // Anthropic: "210118 tokens > 200000 maximum"
  /\d (?:tokens )?> (\d+)(?! -|\d)/,
  // Mistral: "too large for model with 40960 maximum context length"
  /(\d+) maximum context/,
  // OpenAI: "maximum context length is 128000 tokens"
  /(?:context|model|max(?:imum)? prompt|allowed|maximum) (?:length|window|size)(?: is| of)?(?: only)?:? \(?(\d+)/,
  // Gemini: "the maximum number of tokens allowed (1048576)"
  /(?:allowed|supports up to|must be <=|must have less than|max size:|limit (?:is|of)|limit for this model is|token limit:) \(?(\d+)/,
  // DashScope: "Range of input length should be [1, 6000]"
  /should be \[\d+, (\d+)\]/,
  // Poolside: "exceeds the maximum allowed input length of 131040 tokens"
  /(?:allowed input length of|cannot exceed|tokens? limit|window limit|max input tokens:|maximum of|n_ctx:) \(?(\d+)/,
];
const SIZES = [
  // llama.cpp, as `unwrap` writes its field: "n_prompt_tokens=1407"
  /n_prompt_tokens=(\d+)/,
  // OpenAI: "3120 in the messages, 1000 in the completion"
  /(\d+) (?:tokens )?(?:in (?:the messages|your prompt)|from the input)/,
  // Anthropic: "exceed context limit: 178959 + 64000 > 200000"
  /(\d+) \+ \d+ >/,
  // Anthropic: "210118 tokens > 200000 maximum"
  /(\d+) tokens >/,
  // vLLM: "your request has 24235 input tokens"
  /(?<!at least |\d)(\d+) `?inputs?`? tokens/,
  // OpenAI: "your messages resulted in 173172 tokens"
  /(?:resulted in|contains|current length is|keep the first|token count (?:is|of)|requested:) (\d+)/,
  // Gemini: "The input token count (1200293)"
  /(?:token count|(?<!\d )tokens|input|input length|request|prompt|n_keep) \((?:total )?(?:length )?(\d+)/,
];
// Some gateways list text, tools and images apart.
// OpenRouter: "60833 of text input, 10042 of tool input"
const SIZE_PARTS = /(\d+) (?:of \w+ input|in the (?:messages|functions|tools))/g;

// llama-cpp-python: "Requested tokens (2285) exceed context window of 2048"
const ABOUT_TOKENS = /token|length|context/;
// These words mark a number as a lower bound, an excess, a code, or a sum that includes the reply.
// Ollama: "exceeded max context length by 100918 tokens"
const NOT_THE_PROMPT = /at least|\bby \d|\bcode\b|output|completion|max_\w*tokens/;
/** A smaller number could be an HTTP status. */
const MIN_COUNT = 600;

/** Reads the window (`limit`) and the prompt's size (`actual`) from an overflow message, if it states them. */
export function parseTokenCounts(message: string): Pick<ErrorClass, "limit" | "actual"> {
  // SDKs put the HTTP status in front of the message, where it could be mistaken for a count.
  const text = message
    .toLowerCase()
    .replace(/^[45]\d\d /, "")
    .replace(/\b(\d{1,4}(?:\.\d{1,3})?)k\b/g, (_, thousands) => String(Math.round(1000 * thousands)))
    .replace(/(?<=\d)[, ](?=\d{3}\b)/g, "");
  const first = (patterns: RegExp[]): number =>
    Number(patterns.map((pattern) => pattern.exec(text)?.[1]).find(Boolean));
  const [smaller = 0, larger = 0] = findTwoCounts(text);
  const limit = first(LIMITS) || smaller;
  const actual =
    sum(text.matchAll(SIZE_PARTS), (match) => Number(match[1])) ||
    first(SIZES) ||
    (limit === smaller ? larger : 0);
  return { ...(limit > 0 && { limit }), ...(actual > 0 && { actual }) };
}

/** If a message holds exactly two token counts, the smaller is the window and the larger is the prompt. */
function findTwoCounts(text: string): number[] {
  const [message = ""] = text.split("\n");
  if (!ABOUT_TOKENS.test(message) || NOT_THE_PROMPT.test(message)) return [];
  const counts = new Set(message.match(/(?<![\w.=-])\d{3,8}(?![\w-]|\.\d)/g)?.map(Number));
  const pair = [...counts].sort((one, other) => one - other);
  return pair.length === 2 && Math.min(...pair) >= MIN_COUNT ? pair : [];
}
