export interface NativeCompaction<Request, Item> {
  /** Names the endpoint and account that can read the output. It is stored, so it must hold no secret. */
  origin: string;
  /** Whether the output repeats the user's messages beside the compaction item. */
  echoesUser?: boolean;
  /** Whether this request may carry the output. If not, its view is made without. Default: any may. */
  accepts?(request: Request): boolean;
  /** Headers for a request that holds a compaction item, ours or the caller's. */
  headers?(request: Request): Record<string, string> | undefined;
  /** For a history that only the provider holds: the request, asking it to compact above `threshold` tokens. */
  delegate?(request: Request, threshold: number): Request;
  /** Compacts all the items of `head`, which fits the window. Resolves to `undefined` to decline. */
  compact(
    head: Request,
    options: { instructions: string | undefined; signal: AbortSignal; onProgress(): void },
  ): Promise<NativeOutput<Item> | undefined>;
}

export interface NativeOutput<Item> {
  /** Plain JSON, stored and replayed whole. */
  items: readonly Item[];
  /** The summary, where the provider shows it. */
  summary?: string | undefined;
  /** Later reasoning stays valid, as long as it follows these items directly and unedited. */
  keepsReasoning?: boolean | undefined;
}
