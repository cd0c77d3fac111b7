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
  /** The calls of the present turn that the caller has to answer. */
  #owed = new Waiting();
  /** The first `#indexed` calls of the turn, by id and by name. */
  readonly #queues = new Map<string, Waiting>();
  #indexed = 0;
  readonly #earlier = new Map<string, Exchange>();

  /** Whether a call of the present turn has yet to be answered by the caller. */
  get isWaiting(): boolean {
    return this.#owed.first() !== undefined;
  }

  call(call: Place<CallPart>): Exchange {
    const exchange: Exchange = { call, results: [] };
    const { id, answer } = call.part;
    this.#turn.push(exchange);
    if (answer !== "hosted") this.#owed.add(exchange);
    if (id !== undefined && this.#earlier.size > 0) this.#earlier.delete(id);
    return exchange;
  }

  answer(result: Place<ResultPart>): Exchange | undefined {
    const exchange = this.#callOf(result.part);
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
    this.#owed = new Waiting();
    if (this.#indexed > 0) this.#queues.clear();
    this.#indexed = 0;
  }

  #callOf({ id, name }: ResultPart): Exchange | undefined {
    // Nearly every turn is one call and its result, which needs no index.
    const only = this.#turn.length === 1 ? this.#owed.first() : undefined;
    if (only && (id === undefined || id === only.call.part.id)) return only;

    if (id === undefined) return this.#first(`name:${name}`) ?? this.#owed.first();
    return this.#first(`id:${id}`) ?? this.#earlierCall(id) ?? this.#first("no id");
  }

  #earlierCall(id: string): Exchange | undefined {
    const exchange = this.#earlier.get(id);
    return exchange && !isAnswered(exchange) ? exchange : undefined;
  }

  #first(queue: string): Exchange | undefined {
    for (const exchange of this.#turn.slice(this.#indexed)) {
      const { id, name, answer } = exchange.call.part;
      this.#enqueue(id === undefined ? "no id" : `id:${id}`, exchange);
      if (answer !== "hosted") this.#enqueue(`name:${name}`, exchange);
    }
    this.#indexed = this.#turn.length;
    return this.#queues.get(queue)?.first();
  }

  #enqueue(name: string, exchange: Exchange): void {
    const queue = this.#queues.get(name) ?? new Waiting();
    this.#queues.set(name, queue);
    queue.add(exchange);
  }
}
