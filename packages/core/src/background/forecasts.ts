import { cutPoints } from "../plan/cut.ts";
import { type Head, headAt, type Pass } from "../run/head.ts";
import type { Job } from "../run/job.ts";
import { Lru, MEBIBYTE } from "../support/lru.ts";
import { sum } from "../support/values.ts";

/** What was asked of a summary that was begun ahead of need. Asking the same again finds it, or joins its call. */
export interface Forecast {
  budget: number;
  activity: readonly string[];
  isWritten: boolean;
}

/** A tail may take this share of the room, if that spares a compaction the wait. It is half the usual ceiling. */
const LONGEST_TAIL = 0.625;

/** The cuts for which a summary was begun, by the head's content. */
export class Forecasts {
  readonly #forecasts = new Lru<Forecast>(4 * MEBIBYTE);

  add<Request, Item>(job: Job<Request, Item>, cut: number, ask: Omit<Forecast, "isWritten">): Forecast {
    // A copy, since a line cut out of a result would keep all of that result alive.
    const forecast = structuredClone({ ...ask, isWritten: false });
    this.#forecasts.set(keyOf(job, cut), forecast, 128 + 2 * sum(ask.activity, ({ length }) => length));
    return forecast;
  }

  /** The forecasts for a view, newest first, each with its cut and the tail that this would leave now. */
  list<Request, Item>(
    job: Job<Request, Item>,
    { layout, budget }: Pass,
  ): { forecast: Forecast; index: number; tail: number }[] {
    return cutPoints(job.outline, layout, { ...budget, tail: Infinity }).flatMap(({ index, tail }) => {
      const forecast = this.#forecasts.get(keyOf(job, index));
      return forecast ? { forecast, index, tail } : [];
    });
  }

  /** The head to take in place of the `usual` one: the newest whose summary is written, or else under way. */
  prefer<Request, Item>(job: Job<Request, Item>, pass: Pass, usual: Head): Head {
    if (!job.kernel.settings.background || job.trigger !== "pressure") return usual;
    const { maxTail, room } = pass.budget;
    const longest = Math.max(usual.tail, Math.min(maxTail, LONGEST_TAIL * room));
    const fitting = this.list(job, pass).filter(({ tail }) => tail <= longest);
    const point = fitting.find(({ forecast }) => forecast.isWritten) ?? fitting[0];
    const head = point && headAt(job, pass, point);
    return head ? { ...head, forecast: point.forecast } : usual;
  }
}

function keyOf<Request, Item>({ history, layout, instructions }: Job<Request, Item>, cut: number): string {
  return [history.keys[cut - 1], layout.cut, history.envelope.model, instructions].join("\n");
}
