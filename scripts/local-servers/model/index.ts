/**
 * A generated model that always answers "Summary: earlier work was condensed." It lets tests reach a
 * server's real tokenizer, templates, limits, cache and wire formats, and shows nothing about quality.
 */
import { array, bool, f32, gguf, i32, string, u32 } from "./gguf.ts";
import { JINJA_TEMPLATE } from "./templates.ts";
import { buildVocabulary } from "./vocabulary.ts";
import { buildWeights, WIDTH } from "./weights.ts";

export const MODEL = "tiny";
/** The length that the model claims to be trained for. Each server is given its window at start. */
export const TRAINED_WINDOW = 131_072;

const ALL_F32 = 0;

/** The GGUF file, the same bytes every time. */
export function buildModel(): Buffer {
  const vocabulary = buildVocabulary();
  const { tokens, merges, idOf } = vocabulary;
  const metadata = {
    "general.architecture": string("llama"),
    "general.name": string(MODEL),
    "general.file_type": u32(ALL_F32),
    "llama.context_length": u32(TRAINED_WINDOW),
    "llama.embedding_length": u32(WIDTH),
    "llama.feed_forward_length": u32(WIDTH),
    "llama.block_count": u32(1),
    "llama.attention.head_count": u32(1),
    "llama.attention.head_count_kv": u32(1),
    "llama.attention.layer_norm_rms_epsilon": f32(1e-5),
    "llama.rope.dimension_count": u32(WIDTH),
    "llama.rope.freq_base": f32(10_000),
    "llama.vocab_size": u32(tokens.length),
    "tokenizer.ggml.model": string("gpt2"),
    "tokenizer.ggml.pre": string("gpt-2"),
    "tokenizer.ggml.tokens": array(tokens.map(({ spelling }) => string(spelling))),
    "tokenizer.ggml.token_type": array(tokens.map(({ type }) => i32(type))),
    "tokenizer.ggml.merges": array(merges.map(string)),
    "tokenizer.ggml.bos_token_id": u32(idOf("<|endoftext|>")),
    "tokenizer.ggml.eos_token_id": u32(idOf("<|im_end|>")),
    "tokenizer.ggml.add_bos_token": bool(false),
    "tokenizer.chat_template": string(JINJA_TEMPLATE),
  };
  return gguf(metadata, buildWeights(vocabulary));
}
