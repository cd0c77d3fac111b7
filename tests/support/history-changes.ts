// What real applications do to a history between one request and the next. `n` counts the requests.
import { prose } from "./text.ts";

const withCalls = (steps, change) =>
  steps.map((step, index) =>
    step.calls
      ? { ...step, calls: step.calls.map((call) => ({ ...call, ...change(call, steps.length - index) })) }
      : step,
  );

export const CHANGES = [
  {
    name: "varies the number of system messages",
    isHarmless: true,
    needsSystemItems: true,
    change: (steps, n) => [
      ...Array.from({ length: 1 + (n % 3) }, (_, index) => ({ system: prose(20, n + index) })),
      ...steps,
    ],
  },
  {
    name: "moves a system note along",
    isHarmless: true,
    needsSystemItems: true,
    change: (steps) => [...steps.slice(0, -4), { system: "Keep answers short." }, ...steps.slice(-4)],
  },
  {
    name: "regenerates its ids",
    isHarmless: true,
    change: (steps, n) => withCalls(steps, ({ id }) => ({ id: `${id}_${n}` })),
  },
  {
    name: "swaps its signatures",
    isHarmless: true,
    change: (steps, n) => steps.map((step) => (step.signature ? { ...step, signature: `c3dhcA${n}` } : step)),
  },
  {
    name: "drops its old reasoning",
    isHarmless: true,
    change: (steps) =>
      steps.map((step, index) => (index < steps.length - 20 ? { ...step, signature: undefined } : step)),
  },
  {
    name: "shortens old results",
    isHarmless: true,
    change: (steps) => withCalls(steps, ({ result }, age) => age > 20 && { result: result.slice(0, 400) }),
  },
  {
    name: "clears old results",
    isHarmless: true,
    change: (steps) =>
      withCalls(steps, (_, age) => age > 20 && { result: "[Old tool result content cleared]" }),
  },
  { name: "slides a window", cause: "oldest items keep being dropped", change: (steps) => steps.slice(-91) },
  {
    name: "slides a window behind its first message",
    cause: "oldest items keep being dropped",
    change: (steps) => (steps.length > 93 ? [steps[0], ...steps.slice(-90)] : steps),
  },
  {
    name: "rewrites its first message",
    cause: "item 0 changed",
    change: ([first, ...rest], n) => [{ user: `It is minute ${n}. ${first.user}` }, ...rest],
  },
  {
    name: "stamps every message with its age",
    cause: "earlier items keep changing",
    // No anchor survives this, so it is noticed only within one process, and no summary can be kept.
    changesEverything: true,
    change: (steps) =>
      steps.map((step, index) => {
        const stamp = `[${steps.length - index} min ago] `;
        return step.user ? { user: stamp + step.user } : { ...step, say: stamp + (step.say ?? "") };
      }),
  },
  {
    name: "replaces old results with its own accounts of them",
    cause: "earlier items keep changing",
    change: (steps) =>
      withCalls(steps, ({ id }, age) => age > 20 && { result: `The file of ${id} was fine.` }),
  },
];
