import type { TranscriptFormat } from "./transcript.js";

/** Where an event comes from. */
export interface AgentSource {
  host?: string;
  /** The host's name for people. */
  title?: string;
  /** Whether the host keeps the user's messages through a compaction. */
  keepsUserMessages?: boolean;
  /** Of any host, since a session may carry on from another's. */
  transcriptFormat?(host: string): Promise<TranscriptFormat | undefined>;
  /** The mark of the host's process. Finding it has a cost, so it is asked for only when a turn begins. */
  process?(): string | undefined;
  transcript?: string;
}
