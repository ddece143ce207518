export interface Check {
  check: string;
  /** Below the place where checks start, if an agent once ran it there. */
  folder?: string;
}

export interface CheckRun {
  passed: boolean;
  /** It is masked. */
  output: string;
  timedOut: boolean;
}

/** What a finished step may be called. */
export interface Proof {
  outcome: "verified" | "passing" | "claimed";
  editedTests?: string[];
}
