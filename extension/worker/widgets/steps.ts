// A transition's steps as the chain runs them: with earlier signs marked, positions looked up, secrets captured, and
// an eye kept on the page for a refusal.
import { rank } from "../../../shared/locate/verdict.ts";
import { describeTarget } from "../../../shared/widget/fill-target.ts";
import { CAPTURE, targetTemplateSchema } from "../../../shared/widget/step-verbs.ts";
import type { Arguments, TargetTemplate, WidgetStep } from "../../../shared/widget/types.ts";
import { performByName } from "../actions/performers.ts";
import { type Action, Failure } from "../chain/action.ts";
import { pageLoads } from "../chain/effects.ts";
import type { ChainStep } from "../chain/run-steps.ts";
import { pendingLoads } from "../debugger/traffic.ts";
import { throughNavigations } from "../page/frames.ts";
import { anchorProblem, type PlacedMatch, surveyPage } from "../page/surveys.ts";
import { waitForChange } from "../page/targets.ts";
import { pause } from "../waiting.ts";
import { captureAnew } from "./captures.ts";
import { DOUBT_MS, type Run } from "./outcome.ts";

const LOOK_AGAIN_MS = 200;

/** These change nothing on a page, or cannot wait for the page to be read first. */
const UNMARKED = new Set(["wait_for", "wait_for_element", "wait_stable", "reload", "dialog", CAPTURE]);

const LEAVING = new Set(["navigate", "back", "reload"]);

function needsMark({ verb, input }: WidgetStep): boolean {
  // Only a move to a fragment can keep the document, and with it what was there before.
  return verb === "navigate" ? String(input.url).includes("#") : !UNMARKED.has(verb);
}

async function firstMatches({ call, tab }: Action, target: TargetTemplate, limit: number): Promise<PlacedMatch[]> {
  const page = await throughNavigations(() => surveyPage(call, tab, { target, isCounted: true }, { limit }));
  return anchorProblem(page) ? [] : rank(page.matches.filter((match) => match.whole && !match.inert));
}

async function matchAt(action: Action, given: unknown, index: number): Promise<string> {
  const target = targetTemplateSchema.parse(given);
  for (;;) {
    const matches = await firstMatches(action, target, index + 1);
    const match = matches[index];
    if (match) return match.ref.uid;
    if (action.remainingMs === 0) {
      const message = `${describeTarget(target)} has ${matches.length} matches, so none at index ${index}.`;
      throw new Failure({ outcome: "not_found", message, candidates: matches.map(({ ref }) => ref) });
    }
    await waitForChange(action.call, action.tab, Math.min(action.remainingMs, LOOK_AGAIN_MS));
  }
}

function stoppedBy(text: string): Failure {
  return new Failure({ outcome: "skipped", message: `The site had refused: ${text}` });
}

/**
 * Runs beside a step, and costs a quick one nothing. It sees a refusal that comes and goes while the step settles,
 * and ends a step whose target will not come because the site has refused an earlier one.
 */
async function watchForRefusal({ signs }: Run, action: Action, followsAnother: boolean): Promise<void> {
  for (;;) {
    await pause(LOOK_AGAIN_MS, action.signal);
    if (pageLoads(action.tab).length > 0) continue;
    const { failure } = await signs.read();
    const isStuck = action.input === "none" && action.elapsedMs > DOUBT_MS && pendingLoads(action.tab).length === 0;
    if (followsAnother && isStuck && failure && !failure.isFromStart) return action.end(stoppedBy(failure.text));
  }
}

export class StepRunner {
  readonly secrets: Record<string, string> = {};
  readonly #run: Run;
  readonly #args: string;
  #lastToAct: Action | undefined;
  #writesSeen = 0;

  constructor(run: Run, args: Arguments) {
    this.#run = run;
    this.#args = JSON.stringify(args);
  }

  /** The browser's words about a field, when it would not submit the last step's form. */
  get complaint(): string | undefined {
    return this.#lastToAct?.effects.isFormInvalid ? this.#lastToAct.facts.alert : undefined;
  }

  chainOf(steps: WidgetStep[]): ChainStep[] {
    const { signs, requests, aim } = this.#run;
    // The last step that acts may be on a later page than the first, where other things were already showing.
    const first = steps.findIndex(needsMark);
    const last = steps.findLastIndex(needsMark);
    return steps.map((step, place) => ({
      verb: step.verb,
      input: step.input,
      target: targetTemplateSchema.safeParse(step.input.target).data,
      perform: async (action): Promise<void> => {
        if (step.verb === CAPTURE) return this.#capture(step, action);
        // A dialog blocks its page, so nothing can be read until it is answered.
        if (aim.failsOn && place > 0 && step.verb !== "dialog") await this.#stopIfRefused(step);
        if (place === first || place === last) {
          await signs.mark(action.call, { isFirst: place === 0, isLast: place === last });
        }
        if (!step.verb.startsWith("wait_")) {
          requests.follow(action);
          this.#lastToAct = action;
        }
        // It ends by throwing, when the step is over.
        if (aim.failsOn) watchForRefusal(this.#run, action, place > 0).catch(() => undefined);
        const { verb, input, index } = step;
        const target = index === undefined ? undefined : await matchAt(action, input.target, index);
        await performByName(verb, target ? { ...input, target } : input, action);
      },
    }));
  }

  async #capture({ input }: WidgetStep, action: Action): Promise<void> {
    const name = String(input.name);
    this.secrets[name] = await captureAnew(action, {
      selector: String(input.selector),
      name,
      transition: this.#run.aim.name,
      args: this.#args,
      followsSteps: this.#lastToAct !== undefined,
    });
  }

  /** Steps must not go on from a write that was refused, nor leave the page that says so. */
  async #stopIfRefused({ verb }: WidgetStep): Promise<void> {
    const { signs, requests } = this.#run;
    const writes = requests.sent.filter(({ kind, answer }) => kind === "write" && answer !== undefined).length;
    if (writes === this.#writesSeen && !LEAVING.has(verb)) return;
    this.#writesSeen = writes;
    const { failure, wasMarked } = await signs.read();
    if (wasMarked && failure?.isNew) throw stoppedBy(failure.text);
  }
}
