/** Reads one wire API. It shares nothing with the adapters, whose work it judges. */
export interface Protocol {
  /** What a request with this path and body asks for; `undefined` if it makes no model run. */
  purposeOf(path: string, body: unknown): "generate" | "compact" | undefined;
  /** The member of a request that holds the items, and the one that names an earlier reply, if the API has that. */
  itemsMember: string;
  chainMember?: string;
  read(body: unknown): Sent;
  /** The counts in a response body, or in one event of a stream. */
  usageIn(value: unknown): Partial<Usage>;
}

/** A request, as far as the scenarios look at it. */
export interface Sent {
  system: string;
  /** The API's own list, without the system prompt. */
  items: readonly unknown[];
  /** One for each item. */
  messages: readonly Message[];
  /** The id of the earlier reply that it goes on from. */
  previous?: string | undefined;
  maxOutput: number | undefined;
}

export interface Message {
  /** Results count as the user's. */
  role: "user" | "assistant";
  text: string;
  /** The ids of its calls. */
  calls?: readonly string[];
  results?: readonly { id: string; text: string }[];
  images?: number;
  hasReasoning?: boolean;
  /** Whether it holds the provider's own compaction. */
  isNative?: boolean;
}

export interface Usage {
  /** The whole prompt, cached tokens included. */
  input: number | undefined;
  cached: number | undefined;
  output: number | undefined;
}
