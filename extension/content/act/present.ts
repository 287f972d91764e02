// The action that is under way in this document.
import type { Aftermath, Arrival } from "../../../shared/protocol/input.ts";
import type { Found } from "../locate/found.ts";

interface Present {
  /** What the action was last readied on. */
  found?: Found;
  /** When the mouse or a key was last used, until the tasks that it held back have run. */
  inputAt?: number;
  tickets?: { timer: number; frame: number };
  announce?(arrival: Arrival): void;
  askForFrames?(): void;
  /** Runs in the task that sends the answer, and so still ahead of any input that the answer brings. */
  afterAnswer: (() => void)[];
  isPointerOnAim?: boolean;
  guard?: {
    arrival: Promise<Arrival>;
    isOver: boolean;
    hasHeard: boolean;
    hear(event: Event): void;
    claim(signal: AbortSignal): void;
    conclude(): void;
  };
  watch?: {
    changes: readonly MutationRecord[];
    hasChanged(): boolean;
    mayLeave(): boolean;
    report(): Aftermath;
  };
}

export const present: Present = { afterAnswer: [] };
