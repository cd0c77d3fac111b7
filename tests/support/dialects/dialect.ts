// Each dialect builds and judges one API's requests by itself, so that it can disagree with the adapter.

export interface Call {
  id: string;
  name: string;
  args: object;
  /** Absent for a call that was never answered. */
  result?: string | undefined;
  failed?: boolean;
  image?: string;
}

/** One step of a conversation, in no provider's terms. */
export type Step =
  | { user: string; image?: string }
  | { system: string }
  | { say: string; signature?: string | undefined }
  | { calls: Call[]; say?: string; signature?: string | undefined; note?: string | undefined }
  | { orphan: string };

export interface Dialect {
  name: string;
  provider();
  request(items, options?: { system?: string; maxOutput?: number; model?: string; tools?: object[] });
  items(request);
  maxOutput(request): number | undefined;
  render(step: Step);
  /** The rules of the API that these items break. */
  problems(items): string[];
  /** The texts in the user's role, tool results aside. */
  userTexts(items): string[];
  /** Sends through the official SDK. */
  connect(fetch): (request, options?) => Promise<unknown>;
  reply(inputTokens: number): object;
  overflow(tokens: number, window: number): object;
}
