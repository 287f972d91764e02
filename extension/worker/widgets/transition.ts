// One transition, from its starting state to the state that it was seen to end in.
import { argumentError, codeOf, messageOf, WidgeonError } from "../../../shared/protocol/errors.ts";
import { type ActionRecord, type Report, reportOf, showEvents, showRecord } from "../../../shared/verbs/records.ts";
import type { Landing } from "../../../shared/verbs/widgets.ts";
import { fillStep } from "../../../shared/widget/fill-step.ts";
import { fillTarget, textsOf } from "../../../shared/widget/fill-target.ts";
import { checkArguments, withoutSecrets } from "../../../shared/widget/params.ts";
import { CAPTURE } from "../../../shared/widget/step-verbs.ts";
import { namesIn } from "../../../shared/widget/template.ts";
import type { Arguments, WidgetStep, WidgetTransition } from "../../../shared/widget/types.ts";
import { runSteps } from "../chain/run-steps.ts";
import { trackTransition } from "../consent/activity.ts";
import { whileAwake } from "../debugger/connection.ts";
import type { Call } from "../sessions/session.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { confirmRun } from "./approval.ts";
import type { Model } from "./model.ts";
import { awaitOutcome, type Run } from "./outcome.ts";
import { describeFailure, hasFailed, RequestWatch } from "./requests.ts";
import { SignWatch } from "./signs.ts";
import { locateState, reportPosition, requireState } from "./state.ts";
import { StepRunner } from "./steps.ts";
import { type Problem, refusal } from "./verdict.ts";

/** What the states made in the shell go by, in the panel and the transcript. */
const SHELL = "registry";

interface Plan extends Run {
  widget: string;
  hfactor: number | "instant" | undefined;
  steps: WidgetStep[];
  args: Arguments;
}

function fillPlan(
  transition: WidgetTransition,
  args: Arguments,
  base: string,
): Pick<WidgetTransition, "steps" | "expect" | "failsOn"> {
  const { steps, expect, failsOn } = transition;
  try {
    return {
      steps: steps.map((step) => fillStep(step, args, base)),
      expect: expect && fillTarget(expect, args),
      failsOn: failsOn && fillTarget(failsOn, args),
    };
  } catch (error) {
    throw argumentError(`${transition.name}: ${messageOf(error).replace(/\.$/, "")}. No step ran.`);
  }
}

/** When a step fails because the site has refused, the site's own words say more than the step's. */
async function stepProblem(plan: Plan, { actions }: Report): Promise<Problem | undefined> {
  const place = actions.findIndex((action) => !action.ok);
  const record = actions[place];
  if (!record) return undefined;
  const failure = (await plan.signs.read().catch(() => undefined))?.failure;
  if (failure && (failure.isNew || (place > 0 && !failure.isFromStart))) return refusal(failure.text);
  const last = plan.requests.sent.findLast(({ kind }) => kind !== "other");
  const cause = last && hasFailed(last) ? `\nBefore that, ${describeFailure(last)}.` : "";
  const where = `${plan.transition.name} stopped at step ${place + 1} of ${plan.steps.length}`;
  return { code: "step_failed", message: `${where}. ${showRecord(record)}${cause}` };
}

/** What the steps caused that the landing does not tell. With no `expect`, the page's own message is all the proof. */
function notesOn({ aim }: Plan, records: ActionRecord[]): string[] {
  const told = records.map(({ navigation, dialog, alert, ...rest }) => (aim.expect ? rest : { ...rest, alert }));
  return showEvents(reportOf(told));
}

async function carryOut(plan: Plan): Promise<Landing> {
  const { call, tab, widget, steps, transition } = plan;
  const { from } = plan.aim;
  const records: ActionRecord[] = [];
  const runner = new StepRunner(plan, plan.args);
  const { secrets } = runner;

  function failure(name: string, code: string, message: string): WidgeonError {
    // A secret that is shown only once must not be lost with the run.
    const kept = Object.entries(secrets).map(([label, handle]) => `\nsecrets.${label} = ${handle}`);
    return new WidgeonError(name, code, message + kept.join(""), {
      widget,
      from: from.name,
      report: reportOf(records),
      secrets,
    });
  }

  function refuse(problem: Problem | undefined): void {
    if (!problem) return;
    const wasDenied = records.some((record) => record.outcome === "denied");
    throw wasDenied
      ? failure("PermissionError", "denied", problem.message)
      : failure("TransitionError", problem.code, problem.message);
  }

  async function runPart(part: WidgetStep[]): Promise<void> {
    if (part.length === 0) return;
    records.push(...(await runSteps(call, runner.chainOf(part), { hfactor: plan.hfactor })).actions);
    call.signal.throwIfAborted();
    refuse(await stepProblem(plan, reportOf(records)));
  }

  // Closing captures come after the verdict, so a refused attempt neither waits for a secret nor takes an old one.
  const closing = steps.findLastIndex((step) => step.verb !== CAPTURE) + 1;
  try {
    await runPart(steps.slice(0, closing));
    const { position, problem, caveat } = await whileAwake(call, tab, () => awaitOutcome(plan, runner.complaint));
    refuse(problem);
    await runPart(steps.slice(closing));
    const notes = [...notesOn(plan, records), ...(caveat ? [`Note that ${caveat}.`] : [])];
    return { ...reportPosition(position), from: from.name, secrets, notes };
  } catch (error) {
    if (error instanceof WidgeonError && error.details?.widget) throw error;
    const done = `${reportOf(records).ok} of the ${steps.length} steps of ${transition.name} did run.`;
    throw failure(
      error instanceof Error ? error.name : "Error",
      codeOf(error) ?? "internal",
      `${messageOf(error)} ${done}`,
    );
  }
}

export async function runTransition(
  request: Call,
  tab: OwnedTab,
  models: readonly Model[],
  asked: { name: string; state?: string; params: Record<string, unknown> },
): Promise<{ widget: string; landing: Landing }> {
  const start = await locateState(request, tab, models);
  const { state: from, model, item: transition } = requireState(start, models, "transitions", asked);
  const { origin } = new URL(start.url);
  const args = checkArguments(transition, asked.params);
  const { steps, ...targets } = fillPlan(transition, args, model.owner?.site.base ?? origin);
  const shown = withoutSecrets(transition, args);
  const call: Call = { ...model.call, gate: "act" };

  if (transition.confirm) {
    await confirmRun(call, transition, shown, origin);
    // The page may have moved on while the person was deciding.
    const now = await locateState(request, tab, models);
    requireState(now, models, "transitions", { name: asked.name, state: from.name });
  }

  const { name: widget = SHELL, hfactor } = model.owner?.widget ?? {};
  const isSpecific = textsOf(transition.expect ?? { $find: {} }).some((text) => namesIn(text).length > 0);
  const aim = { name: transition.name, from, to: transition.to, ...targets, isSpecific };
  const over = new AbortController();
  const signs = new SignWatch(call, tab, targets);
  const requests = new RequestWatch(tab, over.signal);
  const plan: Plan = { call, tab, models, transition, aim, signs, requests, widget, hfactor, steps, args };
  try {
    const landing = await trackTransition(call, { widget, name: transition.name, params: shown }, () => carryOut(plan));
    return { widget, landing };
  } finally {
    over.abort();
    signs.end();
  }
}
