import { isDeepStrictEqual } from "node:util";
import type { Compaction, CompactOptions, Report } from "@contextfold/core";
import type { Driver } from "../drivers/driver.ts";
import { type Json, merge } from "../protocols/json.ts";
import { History } from "./history.ts";
import { type Material, SYSTEM, TOOL } from "./material.ts";
import { checkAccepted, checkFaithful, checkPromise } from "./promise.ts";
import type { CallOptions, Session } from "./session.ts";
import { check } from "./verdicts.ts";
import type { Call, Wiretap } from "./wiretap.ts";

/** The parts of the lab that a conversation uses. */
interface Equipment {
  readonly driver: Driver;
  readonly model: string;
  readonly window: number;
  readonly wire: Wiretap;
  readonly material: Material;
  wireFormOf(request: unknown, stream: boolean): Promise<object>;
}

/** What the requests of a conversation ask for. */
export interface Style {
  tools?: boolean;
  mustCallTool?: boolean;
  reasoning?: boolean;
  /** Laid over the driver's request, so they are spelled as its SDK takes them. */
  fields?: Json;
}

export interface SendOptions extends CallOptions {
  /** Called for each event of a stream. */
  onEvent?(): void;
  /** The scenario has seen to it that some requests are refused, and judges those itself. */
  mayBeRefused?: boolean;
  /** To keep the order of roles valid, messages may be joined, or have others put between them. */
  mayBeRearranged?: boolean;
}

/** One call to the client, and all that it led to. */
export interface Step {
  /** The conversation's requests. The last of them, `call`, was answered. */
  turns: Call[];
  call: Call;
  /** Summaries and native compactions. */
  others: Call[];
  compaction: Compaction | undefined;
  /** The size that the adapter expected `call` to have. */
  predicted: number;
  /** As the SDK gave it, and as items. */
  reply: unknown;
  items: unknown[];
}

/** A history, and the client that it is sent through. */
export class Conversation extends History {
  session: Session;
  style: Style;
  readonly #lab: Equipment;
  readonly #window: number;

  constructor(lab: Equipment, session: Session, style: Style, window: number) {
    super(lab.driver, lab.material);
    this.session = session;
    this.style = style;
    this.#lab = lab;
    this.#window = window;
  }

  /** Sends the history, checks the promise, and appends the model's reply. */
  async talk(options?: SendOptions): Promise<Step> {
    const step = await this.send(options);
    this.adopt(step.items);
    return step;
  }

  /** Sends the history and checks the promise. */
  async send({
    onEvent,
    mayBeRefused,
    mayBeRearranged = false,
    ...options
  }: SendOptions = {}): Promise<Step> {
    const { driver, wire } = this.#lab;
    const request = this.toRequest();
    const before = {
      request: structuredClone(request),
      calls: wire.calls.length,
      compactions: this.session.compactions.length,
    };

    let reply = await this.session.call(request, options);
    if (options.stream) {
      const events: unknown[] = [];
      for await (const event of reply as AsyncIterable<unknown>) {
        events.push(event);
        onEvent?.();
      }
      options.signal?.throwIfAborted();
      reply = await driver.assemble(events);
    }
    const items = driver.itemsOf(reply);

    const calls = wire.calls.slice(before.calls);
    const turns = calls.filter(({ kind }) => kind === "turn");
    const call = turns.at(-1);
    check(call, "a request with the system prompt", "none was sent");
    check(
      isDeepStrictEqual(request, before.request),
      "the caller's request to be left alone",
      "it was changed",
    );
    // A native compaction may be refused, since that is how the adapter learns that the endpoint is missing.
    for (const made of mayBeRefused ? [call] : calls.filter(({ kind }) => kind !== "compact"))
      checkAccepted(made);
    checkPromise(call, { request: this.request, window: this.#window, mayBeRearranged });
    checkFaithful(
      call,
      await this.#lab.wireFormOf(request, options.stream ?? false),
      driver.protocol,
      mayBeRearranged,
    );
    return {
      turns,
      call,
      others: calls.filter(({ kind }) => kind !== "turn"),
      compaction: this.session.compactions.slice(before.compactions).at(-1),
      predicted: this.session.predictions.at(-1) ?? Number.NaN,
      reply,
      items,
    };
  }

  async compact(options: CompactOptions = {}): Promise<Report> {
    return (await this.session.compact(this.toRequest(), options)).report;
  }

  toRequest(): unknown {
    const { driver, model, window } = this.#lab;
    const { tools, mustCallTool = false, reasoning = false, fields } = this.style;
    const maxOutput = Math.floor(window / (reasoning ? 3 : 6));
    const request = driver.request({
      model,
      maxOutput,
      mustCallTool,
      reasoning,
      system: SYSTEM,
      items: [...this.items],
      tools: tools ? [TOOL] : [],
    });
    return fields ? merge(Object(request), fields) : request;
  }
}
