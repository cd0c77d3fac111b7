// A history whose earlier items keep changing is summarized in another way. That switch is paid for, so it takes two
// losses close together, and several lasting checkpoints to switch back. One loss may be a user's single edit.

export interface Stability {
  /** The score that the new checkpoint stores. */
  instability: number;
  isUnstable: boolean;
  becomesUnstable: boolean;
}

const PER_LOSS = 2;
const UNSTABLE = 4;
const MAX_INSTABILITY = 8;

export function isUnstable(instability = 0): boolean {
  return instability >= UNSTABLE;
}

/** The stability after one more compaction, which either follows a loss or replaces a checkpoint that has lasted. */
export function stabilityAfter(earlier: number, wasLost: boolean): Stability {
  const score = wasLost ? earlier + PER_LOSS : Math.max(0, earlier - 1);
  return {
    instability: wasLost && isUnstable(score) ? MAX_INSTABILITY : score,
    isUnstable: isUnstable(score),
    becomesUnstable: isUnstable(score) && !isUnstable(earlier),
  };
}
