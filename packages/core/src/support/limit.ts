export type Limit = <Value>(work: () => Promise<Value>) => Promise<Value>;

/** Runs at most `concurrency` pieces of work at a time, in the order they were handed in. */
export function createLimit(concurrency: number): Limit {
  const queue: (() => void)[] = [];
  let next = 0;
  let running = 0;
  return async (work) => {
    if (running < concurrency) running++;
    else await new Promise<void>((resolve) => queue.push(resolve));
    try {
      return await work();
    } finally {
      if (next < queue.length) queue[next++]?.();
      else running--;
    }
  };
}
