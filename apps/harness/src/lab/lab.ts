import type { ClientOptions, Provider } from "@contextfold/core";
import type { Driver } from "../drivers/driver.ts";
import type { Server, Target } from "../targets/target.ts";
import type { Budget } from "./budget.ts";
import { Conversation, type Style } from "./conversation.ts";
import { Material } from "./material.ts";
import { Proxies } from "./proxied.ts";
import { adapt, type Connect, callDirectly, openSession, type Session } from "./session.ts";
import { check, skip } from "./verdicts.ts";
import { Wiretap } from "./wiretap.ts";

export interface LabOptions {
  seed: string;
  budget: Budget;
  /** Whether a paid target may be sent more than its real window. */
  provokesOverflow: boolean;
  signal: AbortSignal;
}

export type Options = ClientOptions<unknown, unknown>;

/** Small, so that compactions come soon and cost little. */
const WINDOW = 6000;
const SMALLEST_WINDOW = 4000;
/** A real model reasons before it summarizes, and the configured window would leave it no room for that. */
const SUMMARIZER_WINDOW = 32_000;

/** What a scenario works with. */
export class Lab {
  readonly driver: Driver;
  readonly model: string;
  readonly server: Server;
  readonly wire: Wiretap;
  readonly material: Material;
  /** The adapter, to see what it can do. */
  readonly provider: Provider<unknown, unknown>;
  /** The bare SDK. */
  readonly client: unknown;
  readonly #proxies: Proxies | undefined;
  readonly #mayOverflow: boolean;
  #realWindow: number | undefined;

  constructor(
    { driver, model, isPaid, proxy }: Target,
    server: Server,
    { seed, budget, signal, provokesOverflow }: LabOptions,
  ) {
    this.driver = driver;
    this.model = model;
    this.server = server;
    this.wire = new Wiretap({ protocol: driver.protocol, budget, signal, waitsOutLimits: isPaid });
    this.material = new Material(seed);
    this.client = driver.client({
      url: server.url,
      apiKey: server.apiKey,
      isProvider: isPaid,
      fetch: this.wire.fetch,
    });
    this.provider = driver.provider(this.client);
    this.#proxies = proxy ? new Proxies(driver, server, this.wire.fetch) : undefined;
    this.#mayOverflow = !isPaid || provokesOverflow;
  }

  get isProxied(): boolean {
    return this.#proxies !== undefined;
  }

  async close(): Promise<void> {
    await this.#proxies?.close();
    await this.server.close?.();
  }

  /** Finds the real window, which the scenarios' sizes must stay within. */
  async measure(): Promise<void> {
    this.#realWindow = this.server.window ?? (await this.provider.limits?.(this.model))?.window;
    check(
      this.window >= SMALLEST_WINDOW,
      `a window of at least ${SMALLEST_WINDOW} tokens`,
      `it is ${this.window}`,
    );
  }

  /** The window that conversations are configured with. */
  get window(): number {
    return this.within(WINDOW);
  }

  within(tokens: number): number {
    return Math.min(tokens, this.#realWindow ?? Infinity);
  }

  /** The real window, for a scenario that goes past it. */
  windowToExceed(): number {
    if (!this.#mayOverflow) skip("going past a paid model's window needs --provoke-overflow");
    return this.#realWindow ?? skip("the model's window is not known: state it with --window");
  }

  session(options: Options = {}): Session {
    const summarizer =
      this.provider.summarize && this.#realWindow ? { window: this.within(SUMMARIZER_WINDOW) } : undefined;
    const connect: Connect = (all) => this.#proxies?.connect(all) ?? adapt(this.driver, this.client, all);
    return openSession(connect, { window: this.window, summarizer, ...options });
  }

  /** What the bare SDK would send for a request. Nothing is sent. */
  async wireFormOf(request: unknown, stream: boolean): Promise<object> {
    const captured = Promise.withResolvers<object>();
    const fetch: typeof globalThis.fetch = async (input, init) => {
      captured.resolve(Object(await new Request(input, init).json()));
      return Response.json({}, { status: 400 });
    };
    const client = this.driver.client({ url: this.server.url, apiKey: "none", fetch });
    await this.driver.call(client, request, { stream }).then(undefined, captured.reject);
    return captured.promise;
  }

  /** A conversation through the adapter. */
  converse(options: Options = {}, style: Style = {}): Conversation {
    const window = "window" in options ? (options.window ?? Infinity) : this.window;
    return new Conversation(this, this.session(options), style, window);
  }

  /** A conversation through the bare SDK, to see what the server and the model can do. */
  probe(style: Style = {}): Conversation {
    const session = { ...this.session(), call: callDirectly(this.driver, this.client) };
    return new Conversation(this, session, style, Infinity);
  }
}
