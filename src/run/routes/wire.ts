import type { StepProgress } from "../step-progress.js";

/** `GET run?task=`: the steps that `taskkeel run` has tried. `logs` are names for `GET run/log`, oldest first. */
export interface RunView {
  task: string;
  steps: (StepProgress & { logs: string[] })[];
}
