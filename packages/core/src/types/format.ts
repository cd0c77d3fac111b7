import type { CallPart, Description, Role } from "./parts.ts";

/**
 * New content by part index; `null` removes the part. Text replaces a text, a call's input, a result's
 * whole content (media included) or a piece of media. JSON that went in comes back as JSON.
 */
export type PartEdits = Readonly<Record<number, string | null>>;

/** A request, as far as core reads it. */
export interface Envelope<Item> {
  items: readonly Item[];
  /** Whatever else the model reads: the system prompt, tool definitions, an output schema. */
  preamble: readonly unknown[];
  /** Tools that the model reads only once an item has loaded them, and that are therefore not in the preamble. */
  deferredTools?: readonly { name: string }[] | undefined;
  model?: string | undefined;
  /** The output allowance that the request asks for. */
  maxOutput?: number | undefined;
  /** Earlier items live on the provider's server, so this is not the whole history. */
  remote?: boolean | undefined;
  /** The token with which this request resumes a paused one. It is valid only for the same view. */
  resumeToken?: string | undefined;
  /** Reasoning is signed over everything before it, so any edit invalidates it. */
  bindsReasoning?: boolean | undefined;
  /** Reasoning owns the other items of its response, which are refused without it unless they are stripped too. */
  groupsReasoning?: boolean | undefined;
  /** The model reasons only if the turn in progress opens with reasoning. */
  needsOpeningReasoning?: boolean | undefined;
  /** The model stops reading a turn's reasoning once the user speaks again. */
  forgetsReasoning?: boolean | undefined;
  /** The most media that one request may carry. */
  mediaLimit?: { bytes: number; count: number } | undefined;
  /** Names the token prices of media that apply to this model. It is passed to `describe`. */
  tariff?: string | undefined;
}

/** Reads and edits one API's requests. No method changes its arguments. */
export interface Format<Request, Item> {
  /** Part of every checkpoint key, so it must never change. */
  name: string;
  /** Throws an error that names the cause if this is not a request in this format. */
  read(request: Request): Envelope<Item>;
  /** The request with other items. */
  write(request: Request, items: Item[]): Request;
  /** The request with a lower output allowance. */
  limitOutput(request: Request, tokens: number): Request;
  /** Throws an error that names the cause if this is not an item in this format. */
  describe(item: Item, tariff?: string): Description;
  /** The item with some parts changed, or `undefined` if none is left. */
  edit(item: Item, edits: PartEdits): Item | undefined;
  /** A plain text message. */
  message(role: "user" | "assistant", text: string): Item;
  /** An item that answers `call`, which `caller` made, with a failure. */
  failedResult(call: CallPart, text: string, caller: Item): Item;
  /** As `failedResult`, but not marked as a failure. It is needed only if the API has such a mark. */
  result?(call: CallPart, text: string, caller: Item): Item;
  /** The item without signed or encrypted reasoning, or `undefined` if nothing is left. */
  stripReasoning?(item: Item): Item | undefined;
  /** Puts a round in the order the API demands; `mended` if results were added. Keeps valid rounds as they are. */
  arrange?(round: readonly Item[], mended: boolean): readonly Item[];
  /** The request within the API's limits on cache markers: the same object, if it is already. */
  limitMarkers?(request: Request): Request;
  /** For how many milliseconds the request asks to be cached, by a marker or a setting. `undefined` if it has none. */
  cacheLifetime?(request: Request): number | undefined;
  /** For an API that caches only what is marked: the request with markers after its instructions and at its end. */
  markCache?(request: Request, lifetimeMs: number): Request;
  /** The request with neighbouring messages of one role joined, for a model that has refused them. */
  alternate?(request: Request): Request;
  /** The role of a filler message, where a cut has made neighbours of two items that may not meet. */
  bridge?(before: Description, after: Description): Exclude<Role, "system" | "tool"> | undefined;
  /** Property names that callers move from turn to turn, and that do not make an item a different one. */
  cacheMarkers?: readonly string[];
  /** One form for items that the API takes as the same, such as text and a list of one text block. */
  canonical?(item: Item): unknown;
}

export type AnyFormat = Format<object, unknown>;
