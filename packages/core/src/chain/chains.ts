import { Lru, MEBIBYTE } from "../support/lru.ts";

/** What the provider holds after one exchange. */
export interface Link {
  /** The key of the history that was sent. */
  key: string;
  id: string;
  model: string | undefined;
  checkpoint: string | undefined;
  /** The items that it was sent. */
  seen: Run;
  /** Its reply. */
  reply: Run;
  /** Its tokens to one estimated token, if its counts are credible. */
  scale: number | undefined;
  /** How many of this conversation's chains have been lost in a row. */
  losses: number;
  isLost?: boolean;
}

export interface Run {
  length: number;
  hash: string;
}

const LINK_BYTES = 512;

/** The chains of one endpoint and account. They are a cache: without a link, the whole view is sent. */
export class Chains {
  isOff = false;
  readonly #links = new Lru<Link>(8 * MEBIBYTE);

  add(link: Link): void {
    this.#links.set(link.key, link, LINK_BYTES);
  }

  /** The link of the longest history among the first `length` prefixes. */
  find(keys: readonly string[], length: number): Link | undefined {
    for (let index = length - 1; index >= 0; index--) {
      const link = this.#links.get(keys[index] ?? "");
      if (link) return link;
    }
    return undefined;
  }
}
