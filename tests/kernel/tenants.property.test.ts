// Many tenants share one compactor. Some get false errors and false usage, or keep changing their histories.
import { describe, expect, it } from "vitest";
import { call, requestOf, setUp } from "../support/conversation.ts";
import { count } from "../support/count.ts";
import { chat, DIALECTS } from "../support/dialects/index.ts";
import { CHANGES } from "../support/history-changes.ts";
import { seedCount } from "../support/seeds.ts";
import { prose, seeded } from "../support/text.ts";

const WINDOW = 12_000;
const TENANTS = 12;
const REQUESTS = 300;

const refusal = (body) => Object.assign(new Error(JSON.stringify(body)), { status: 400 });
const saying = (message) => refusal({ error: { message } });

/** What a server may wrongly answer to a request of this many tokens: an error, or a count. */
const FAULTS = [
  () => saying("Your input exceeds the context window of this model."),
  (tokens, dialect) => (tokens > 2048 ? refusal(dialect.overflow(tokens, 2048)) : tokens),
  () =>
    saying(
      "Invalid input: This model's maximum context length is 4097 tokens. However, your messages resulted in 5120 tokens",
    ),
  () => saying("Conversation roles must alternate user/assistant/user/assistant"),
  (tokens) => 2 * tokens,
  (tokens) => 7 * tokens,
  (tokens) => Math.round(tokens / 3),
  (tokens) => Math.min(tokens, 1500),
];

function tenantsOf(seed, dialect) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const changes = CHANGES.filter(({ needsSystemItems }) => dialect === chat || !needsSystemItems);
  const tenants = Array.from({ length: TENANTS }, (_, id) => ({
    id,
    isHealthy: id % 2 === 0,
    fault: pick(FAULTS),
    rate: pick([0.1, 0.5, 1]),
    change: random() < 0.5 ? pick(changes).change : undefined,
    // Some arrive with a long history, so that their first request is planned without any count of their own.
    turns: pick([0, 5, 25]),
  }));
  return { tenants, order: Array.from({ length: REQUESTS }, () => pick(tenants)) };
}

function historyOf({ id }, turns) {
  const turn = (n) => [
    { user: `Tenant ${id}, step ${n}.` },
    { calls: [call(`${id}x${n}`)] },
    { say: prose(150, 1000 * id + n) },
  ];
  return [...Array.from({ length: turns }, (_, n) => turn(n)).flat(), turn(turns)[0]];
}

/** Resolves to all that each tenant was sent, as JSON. */
async function simulate(seed, dialect, hasNamespaces, isPresent) {
  const { tenants, order } = tenantsOf(seed, dialect);
  const summarizer = async ({ prompt }) => `Notes on ${prompt.length} characters.`;
  const { compactor } = setUp(dialect, { window: WINDOW, summarizer });
  const sent = tenants.map(() => []);
  const randoms = tenants.map(({ id }) => seeded(seed + id));
  for (const tenant of order.filter(isPresent)) {
    const { id, isHealthy, fault, rate, change } = tenant;
    const steps = historyOf(tenant, tenant.turns++);
    const transmit = (view) => {
      sent[id].push(JSON.stringify(view));
      const tokens = count(view);
      if (tokens > WINDOW) throw refusal(dialect.overflow(tokens, WINDOW));
      const answer = !isHealthy && randoms[id]() < rate ? fault(tokens, dialect) : tokens;
      if (answer instanceof Error) throw answer;
      return dialect.reply(answer);
    };
    const request = requestOf(dialect, !isHealthy && change ? change(steps, tenant.turns) : steps, {
      maxOutput: 200,
    });
    const reply = compactor.send(request, transmit, hasNamespaces ? { namespace: `tenant ${id}` } : {});
    await (isHealthy ? reply : reply.catch(() => {}));
  }
  return sent;
}

describe("tenants on one compactor", () => {
  const seeds = Array.from({ length: seedCount({ quick: 1, slow: 24 }) }, (_, seed) => seed + 1);
  it.each(seeds)("are sent the same whether or not the faulty ones are there, for seed %i", async (seed) => {
    const dialect = DIALECTS[(seed >> 1) % DIALECTS.length];
    const together = await simulate(seed, dialect, seed % 2 === 1, () => true);
    const alone = await simulate(seed, dialect, seed % 2 === 1, ({ isHealthy }) => isHealthy);
    expect(alone.flat().some((view) => view.includes("conversation-record"))).toBe(true);
    for (let id = 0; id < TENANTS; id += 2) {
      const differing = together[id].flatMap((view, index) => (view === alone[id][index] ? [] : index));
      expect([id, together[id].length, differing]).toEqual([id, alone[id].length, []]);
    }
  });
});
