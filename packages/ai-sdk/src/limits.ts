import type { Limits } from "@contextfold/core/adapter";

// The AI SDK does not tell a model's limits. Gateways and clouds put a prefix before these names.
const TABLE: readonly [RegExp, Limits][] = [
  [/claude-(?:(?:opus|sonnet)-4[-.][6-9]|[a-z]+-[5-9])(?!\d)/, { window: 1_000_000, maxOutput: 128_000 }],
  [/claude-(?:3|[a-z]+-4)/, { window: 200_000 }],
  [/\bgpt-6\b/, { window: 1_050_000, maxInput: 922_000, maxOutput: 128_000 }],
  [/\bgpt-5\b(?!.*chat)/, { window: 400_000, maxInput: 272_000, maxOutput: 128_000 }],
  [/\bgpt-4\.1\b/, { window: 1_047_576, maxOutput: 32_768 }],
  [/\bgpt-4o\b/, { window: 128_000, maxOutput: 16_384 }],
  [/\bgpt-4-turbo\b/, { window: 128_000, maxOutput: 4096 }],
  [/\bgpt-3\.5-turbo(?!-instruct)/, { window: 16_385, maxOutput: 4096 }],
  [/(?:^|[/:])o[134]\b/, { window: 200_000, maxOutput: 100_000 }],
  [
    /\bgemini-(?:2\.5|[3-9]|pro-latest|flash(?:-lite)?-latest)(?!.*(?:image|tts|audio|live))/,
    { window: 1_048_576, maxOutput: 65_536 },
  ],
];

export function knownLimits(model: string): Limits | undefined {
  return TABLE.find(([pattern]) => pattern.test(model))?.[1];
}
