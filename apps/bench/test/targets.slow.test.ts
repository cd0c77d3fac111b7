import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { withData } from "../../../tests/support/data.ts";
import { folding } from "../src/policies/contextfold.ts";
import { trimmingToHuman } from "../src/policies/langchain.ts";
import { readChatSets } from "../src/questions/chats.ts";
import { trialsOf } from "../src/retention/trials.ts";
import { measureBackground } from "../src/sections/background.ts";
import { askAll, targetOf } from "../src/sections/questions.ts";
import { measureRecall } from "../src/sections/recall.ts";
import { peerPolicies, replay } from "../src/sections/replay.ts";
import { replayTargets } from "../src/sections/replay-targets.ts";
import { retentionOf } from "../src/sections/retention.ts";
import { retentionTargets } from "../src/sections/retention-targets.ts";
import { loadTranscripts } from "../src/transcripts/load.ts";

const WINDOW = 32_000;

let loaded: unknown;
const recorded = () =>
  (loaded ??= loadTranscripts(join(process.env.CONTEXTFOLD_DATA, "transcripts"), undefined, expect.fail));

describe("the replay's targets", () => {
  withData(() => {
    it("are met on the recorded conversations, against the real peers", async () => {
      const transcripts = recorded();
      // With `startOn`, the view is a part of the plain one, so that peer is never the best.
      const rivals = peerPolicies().filter((policy) => policy !== trimmingToHuman);
      const outcomes = [];
      for (const policy of [folding, ...rivals]) outcomes.push(await replay(policy, transcripts, WINDOW));
      const targets = replayTargets(outcomes.slice(0, 1), outcomes.slice(1));
      expect(targets).toHaveLength(3);
      expect(targets.filter(({ met }) => !met)).toEqual([]);
    });
  });
});

describe("the targets of retention", () => {
  withData(() => {
    it("are met on the recorded conversations and the long chats", async () => {
      const targets = retentionTargets(await retentionOf(folding, trialsOf(recorded())));
      expect(targets).toHaveLength(6);
      expect(targets.filter(({ met }) => !met)).toEqual([]);
    });
  });
});

describe("on the recorded conversations", () => {
  withData(() => {
    it("one recall search finds every needed literal that a view misses", async () => {
      const { figures } = await measureRecall({ transcripts: recorded(), windows: [WINDOW] });
      const [{ missed, found, largestTokens }] = figures;
      expect(missed).toBeGreaterThan(50);
      expect(found).toBe(missed);
      expect(largestTokens).toBeLessThan(WINDOW / 12);
    });

    it("recall answers as many questions about meetings as MiniSearch", async () => {
      const meetings = readChatSets(process.env.CONTEXTFOLD_DATA).filter(({ isMeetings }) => isMeetings);
      const rows = await Promise.all(meetings.map((half) => askAll(half, 8000)));
      expect(targetOf(rows)).toMatchObject([{ met: true }, { met: true }]);
    });

    it("background summaries leave under a tenth of the wait, on a fake clock", async () => {
      vi.useFakeTimers({ loopLimit: 100_000 });
      onTestFinished(() => vi.useRealTimers());
      const measured = measureBackground({ transcripts: recorded(), windows: [WINDOW] });
      await vi.runAllTimersAsync();
      const { figures, targets } = await measured;
      expect(figures.map(({ waits }) => waits.length > 20)).toEqual([true, true]);
      expect(targets.filter(({ met }) => !met)).toEqual([]);
      expect(targets).toHaveLength(1);
    });
  });
});
