/**
 * Reads on while events pass the test, but for no longer than `maxMs` after the first. Resolves to an iterator over
 * all the events, which also throws what the source threw.
 */
export async function lookAhead<Event>(
  source: AsyncIterator<Event>,
  readsOn: (event: Event) => boolean,
  maxMs: number,
): Promise<AsyncIterableIterator<Event>> {
  const steps: Promise<IteratorResult<Event>>[] = [];
  const late = Promise.withResolvers<undefined>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  for (;;) {
    const step = source.next();
    steps.push(step);
    const result = await Promise.race([step, late.promise]).catch(() => undefined);
    if (!result || result.done || !readsOn(result.value)) break;
    timer ??= setTimeout(() => late.resolve(undefined), maxMs);
  }
  clearTimeout(timer);

  const events: AsyncIterableIterator<Event> = {
    next: () => steps.shift() ?? source.next(),
    async return() {
      const closed = source.return?.().catch(() => {});
      // The source closes only after the step that it is waiting for, and that may take long.
      if (steps.length === 0) await closed;
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]: () => events,
  };
  return events;
}
