export interface Chaining<Request, Item> {
  /** Whether the provider keeps this request and its reply, so that the next request can refer to them. */
  isStored(request: Request): boolean;
  /** The request with only the `items` that come after the reply with this `id`. */
  follow(request: Request, id: string, items: Item[]): Request;
  /** What a reply, or the part of it that has streamed so far, tells of its place in a chain. */
  read(reply: unknown): ChainedReply<Item>;
}

export interface ChainedReply<Item> {
  id: string | undefined;
  /** The id that the provider says it went on from: `null` if it says none, `undefined` if it does not say. */
  previous: string | null | undefined;
  /** The reply as items of a history, once it is complete and stored. */
  items: readonly Item[] | undefined;
}
