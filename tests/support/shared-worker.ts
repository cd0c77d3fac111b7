// Runs before each file that shares a worker. Faking there would fail only now and then, so it is refused outright.
import { vi } from "vitest";

for (const method of ["useFakeTimers", "mock", "doMock"]) {
  vi[method] = () => {
    throw new Error(`A file that calls vi.${method} must be listed under ISOLATED in vitest.config.ts.`);
  };
}
