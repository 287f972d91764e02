// What the benchmark asks of a browser tool.

export interface Target {
  role: string;
  name: string;
  /** The table row that it is in, where its name is not enough. */
  row?: string;
  css: string;
}

export interface Step extends Target {
  verb: "click" | "fill" | "select" | "check";
  text?: string;
  /** A selector on the page that this step loads. The step is done when that is there. */
  loads?: string;
}

/** One way to name targets, and what a tool can do with it. Each call gives the tool's answer. */
export interface Way {
  by: "role" | "CSS" | "snapshot id";
  /** Not timed: what the tool needs so as to know its first targets in advance. */
  prepare?(): Promise<unknown>;
  act(steps: Step[]): Promise<string>;
  /** Says whether the target is on the page. */
  find?(target: Target): Promise<boolean>;
  /** The page's shape, controls included. */
  orient?(): Promise<string>;
}

export interface Tool {
  name: string;
  /** The first is the one that the goals are judged against. */
  ways: Way[];
  open(url: string): Promise<unknown>;
  /** For verifying only. */
  evaluate(expression: string): Promise<unknown>;
}

/** A tool that a model talks to, and so one whose tokens count. */
export interface AgentTool extends Tool {
  /** Every call and answer so far. */
  transcript: string[];
  /** What a model must read before its first call. */
  preamble(): Promise<string>;
  /** Every look that an agent might try on a page that it has not seen, given a word of its task. */
  looks(word: string, scope?: string): (() => Promise<string>)[];
  /** Acts as briefly as the tool allows on what the last look showed. */
  actOnSeen(steps: Step[], seen: string): Promise<string>;
  /** For a look that may show a control's name, as that of its cell, and leave the control out. */
  canActOn?(steps: Step[], seen: string): boolean;
}

/** The id on the target's line of a snapshot. `idPattern` captures it. */
export function idIn(snapshot: string, { role, name, row }: Target, idPattern: RegExp) {
  const start = row ? snapshot.search(new RegExp(`"${row}[ "]`)) : 0;
  // A required field's name may end in an asterisk.
  const isTarget = (line: string) => [`${role} "${name}"`, `${role} "${name} *"`].some((text) => line.includes(text));
  const line = start === -1 ? undefined : snapshot.slice(start).split("\n").find(isTarget);
  return line && idPattern.exec(line)?.[1];
}

/** Runs of steps that one fill-form call can take, and each click by itself. */
export function inBatches(steps: Step[]) {
  const batches: Step[][] = [];
  for (const step of steps) {
    const last = batches.at(-1);
    if (last && last[0].verb !== "click" && step.verb !== "click") last.push(step);
    else batches.push([step]);
  }
  return batches;
}
