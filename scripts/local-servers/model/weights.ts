/**
 * Weights that make a transformer act as a state machine. Its one block adds next to nothing, so the
 * next token depends on the previous one alone: the embedding gives that token's state, one-hot, and
 * the output matrix lists the logits of each state.
 */
import type { Tensor } from "./gguf.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** The embedding length, and so the most states there can be. */
export const WIDTH = 32;

/** What the model says. No token may occur twice, since each has one successor. */
const SCRIPT = ["Summary", ":", " earlier", " work", " was", " condensed", "."];

// When a grammar forbids ending the turn, these lead to the shortest tool call or JSON that it allows.
const AFTER_SCRIPT = ["<|im_end|>", "<tool_call>", "</tool_call>", '"', "}", "]", ",", "0"];
const AFTER_OTHERS = ["<|im_end|>", '"', "}", "]", "</tool_call>", "<tool_call>", ",", "0"];

/** Each state's token and its successors, best first. State 0 is that of every other token. */
const STATES: { after?: string; next: string[] }[] = [
  { next: AFTER_OTHERS },
  // The prompt ends with a newline, which starts the script.
  ...["\n", ...SCRIPT].map((after, spoken) => ({
    after,
    next: [...SCRIPT.slice(spoken, spoken + 1), ...AFTER_SCRIPT],
  })),
  // llama.cpp allows free text until it has seen both the tag and the newline.
  { after: "<tool_call>", next: ["\n"] },
];

// The gaps are wide enough that neither sampling nor Ollama's repeat penalty changes the order.
const logit = (place: number): number => 430 * 0.7 ** place;

function stateTables({ tokens, idOf }: Vocabulary): Tensor[] {
  const stateOf = new Map<number, number>();
  const output = new Float32Array(tokens.length * WIDTH);
  for (const [state, { after, next }] of STATES.entries()) {
    if (after !== undefined) stateOf.set(idOf(after), state);
    // RMS norm scales a one-hot vector by the root of its length.
    for (const [place, text] of next.entries())
      output[idOf(text) * WIDTH + state] = logit(place) / Math.sqrt(WIDTH);
  }
  const embedding = new Float32Array(output.length);
  for (const id of tokens.keys()) embedding[id * WIDTH + (stateOf.get(id) ?? 0)] = 1;

  const shape = [WIDTH, tokens.length];
  return [
    { name: "token_embd.weight", shape, values: embedding },
    { name: "output.weight", shape, values: output },
  ];
}

export function buildWeights(vocabulary: Vocabulary): Tensor[] {
  const ones = new Float32Array(WIDTH).fill(1);
  const faint = Float32Array.from({ length: WIDTH * WIDTH }, (_, index) => ((index % 21) - 10) / 10_000);
  const norms = ["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"];
  const matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  return [
    ...stateTables(vocabulary),
    ...norms.map((name) => ({ name: `${name}.weight`, shape: [WIDTH], values: ones })),
    ...matrices.map((name) => ({ name: `blk.0.${name}.weight`, shape: [WIDTH, WIDTH], values: faint })),
  ];
}
