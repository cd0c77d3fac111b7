import type { CallPart, ResultPart } from "../contracts/parts.ts";

export interface Place<Kind> {
  item: number;
  index: number;
  part: Kind;
}

/** A call and what has answered it so far. */
export interface Exchange {
  call: Place<CallPart>;
  results: Place<ResultPart>[];
}

export function isAnswered({ results }: Exchange): boolean {
  const last = results.at(-1);
  return last !== undefined && !last.part.running;
}

/** The result may still come, and the provider does not mind waiting. */
export function isAsync({ call, results }: Exchange): boolean {
  return call.part.answer === "async" || results.at(-1)?.part.running === true;
}

/** A queue that skips the calls answered in the meantime, so that a batch of any size pairs in linear time. */
class Waiting {
  readonly #exchanges: Exchange[] = [];
  #next = 0;

  add(exchange: Exchange): void {
    this.#exchanges.push(exchange);
  }

  first(): Exchange | undefined {
    for (; ; this.#next++) {
      const exchange = this.#exchanges[this.#next];
      if (!exchange || !isAnswered(exchange)) return exchange;
    }
  }
}

/** Finds the call for each result. Ids are reused and omitted in real histories, so position counts too. */
export class Pairing {
  #turn: Exchange[] = [];
  readonly #queues = new Map<string, Waiting>();
  readonly #earlier = new Map<string, Exchange>();

  /** Whether a call of the present turn has yet to be answered by the caller. */
  get isWaiting(): boolean {
    return this.#first("client") !== undefined;
  }

  call(call: Place<CallPart>): Exchange {
    const exchange: Exchange = { call, results: [] };
    const { id, name, answer } = call.part;
    this.#turn.push(exchange);
    this.#enqueue(id === undefined ? "no id" : `id:${id}`, exchange);
    if (answer !== "hosted") {
      this.#enqueue(`name:${name}`, exchange);
      this.#enqueue("client", exchange);
    }
    if (id !== undefined) this.#earlier.delete(id);
    return exchange;
  }

  answer(result: Place<ResultPart>): Exchange | undefined {
    const { id, name } = result.part;
    const exchange =
      id === undefined
        ? (this.#first(`name:${name}`) ?? this.#first("client"))
        : (this.#first(`id:${id}`) ?? this.#earlierCall(id) ?? this.#first("no id"));
    exchange?.results.push(result);
    return exchange;
  }

  /** The conversation has moved on. Only calls that may be answered late stay within reach. */
  endTurn(): void {
    if (this.#turn.length === 0) return;
    for (const exchange of this.#turn) {
      const { id, answer } = exchange.call.part;
      if (id !== undefined && !isAnswered(exchange) && (answer || isAsync(exchange)))
        this.#earlier.set(id, exchange);
    }
    this.#turn = [];
    this.#queues.clear();
  }

  #earlierCall(id: string): Exchange | undefined {
    const exchange = this.#earlier.get(id);
    return exchange && !isAnswered(exchange) ? exchange : undefined;
  }

  #first(queue: string): Exchange | undefined {
    return this.#queues.get(queue)?.first();
  }

  #enqueue(name: string, exchange: Exchange): void {
    const queue = this.#queues.get(name) ?? new Waiting();
    this.#queues.set(name, queue);
    queue.add(exchange);
  }
}
