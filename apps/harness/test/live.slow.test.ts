import { describe, expect, it } from "vitest";
import { failuresIn, harness, having, providers } from "./support.ts";

describe("the live path, pointed at the emulators", () => {
  it("passes, uses about what it planned, and provokes no overflow", async () => {
    const { env, exchanges, tokens } = await providers();
    const { code, results, stderr } = await harness(
      ["--live", "--json", "--target", "anthropic,responses,interactions"],
      env,
    );
    expect([failuresIn(results), code]).toEqual([[], 0]);
    expect(having(results, "pass").length).toBeGreaterThan(80);
    const [planned, used] = [/About ([\d,]+)/, /Used ([\d,]+)/].map((figure) =>
      Number(figure.exec(stderr)[1].replaceAll(",", "")),
    );
    expect(used).toBeGreaterThanOrEqual(tokens());
    expect(tokens()).toSatisfy((spent) => spent > 0.8 * planned && spent <= planned);
    expect(exchanges().filter(({ refusal }) => refusal?.kind === "overflow")).toEqual([]);
  });
});
