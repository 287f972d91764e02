// Resolves a target across a tab's frames, waiting by events until it means exactly one element.
import { type Choice, choose, rank } from "../../../shared/locate/verdict.ts";
import type { ElementRequests, Miss, Query } from "../../../shared/protocol/page.ts";
import type { ParamsOf, ResultOf } from "../../../shared/protocol/peer.ts";
import type { Ref, Target } from "../../../shared/verbs/target.ts";
import { stopwatch } from "../consent/clock.ts";
import type { Call } from "../sessions/session.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { pause, within } from "../waiting.ts";
import { callElement, callFrameUnasked, type Frame, framesOf, throughNavigations, topFrame } from "./frames.ts";
import { anchorMiss, explain, MAX_CANDIDATES } from "./misses.ts";
import {
  anchorProblem,
  distinctRef,
  distinctRefs,
  openFrameWithTarget,
  type PageSurvey,
  surveyPage,
  uidIn,
} from "./surveys.ts";

export interface TargetOptions extends Choice {
  waitMs: number;
  /** Give up at once if the only match is hidden, so that the caller can hover to reveal it. */
  offerHidden?: boolean;
}

export type OnTarget<Result> = { frame: Frame; result: Result } | { miss: Miss };

/** Some changes come with no event, such as a new shadow root or a style sheet's rule. */
const RECHECK_MS = 200;
/** A tie is settled once the page has been still for this long. */
const STILL_MS = 50;
const MAX_TIE_MS = 300;
/** The longest that a fade or a re-render is given to end. */
const MAX_TRANSITION_MS = 1000;

/** True at the next change in any of the frames, or false after `maxMs`. A frame that goes away has changed. */
function changeIn(call: Call, frames: Frame[], maxMs: number): Promise<boolean> {
  return Promise.race(frames.map((frame) => callFrameUnasked(call, frame, "next_change", { maxMs }).catch(() => true)));
}

export async function waitForChange(call: Call, tab: OwnedTab, maxMs: number): Promise<boolean> {
  const over = new AbortController();
  const signal = AbortSignal.any([call.signal, over.signal]);
  const changed = await changeIn({ ...call, signal }, await framesOf(call, tab), maxMs).finally(() => over.abort());
  call.signal.throwIfAborted();
  return changed;
}

interface Again {
  /** How long to wait for a change before the next round. */
  withinMs: number;
  frames: Frame[];
}

/** Runs rounds until one has an answer. Watching starts before each round, so no change slips in between. */
async function onEveryChange<Answer>(
  call: Call,
  tab: OwnedTab,
  round: (wasStill: boolean) => Promise<{ answer: Answer } | Again>,
): Promise<Answer> {
  let watched: Frame[] = [];
  let wasStill = false;
  for (;;) {
    const over = new AbortController();
    const watching = { ...call, signal: AbortSignal.any([call.signal, over.signal]) };
    try {
      const changed = changeIn(watching, watched.length > 0 ? watched : [await topFrame(call, tab)], 60_000);
      const started = performance.now();
      const outcome = await throughNavigations(() => round(wasStill));
      if ("answer" in outcome) return outcome.answer;
      watched = outcome.frames;
      const cost = performance.now() - started;
      const waitingSince = performance.now();
      wasStill = !(await within(changed, outcome.withinMs));
      // A page that never stops changing is left at least half of its time.
      const rest = Math.min(cost, outcome.withinMs) - (performance.now() - waitingSince);
      if (rest > 1) await pause(rest, call.signal);
      call.signal.throwIfAborted();
    } finally {
      over.abort();
    }
  }
}

function again(page: PageSurvey, withinMs: number): Again {
  return { withinMs, frames: page.visits.map(({ frame }) => frame) };
}

function patienceFor(isTie: boolean, page: PageSurvey, query: Query, wasStill: boolean): number {
  if (isTie) {
    if (page.answers.some(({ animating }) => animating)) return MAX_TRANSITION_MS;
    return wasStill ? 0 : MAX_TIE_MS;
  }
  if (!uidIn(query) || page.answers.some(({ hidden }) => hidden?.count) || page.matches.length > 0) return Infinity;
  return page.answers.some(({ knowsUid }) => knowsUid) ? MAX_TRANSITION_MS : 0;
}

/** Runs an element method on the one element that the target means. */
export async function onTarget<Name extends keyof ElementRequests>(
  call: Call,
  tab: OwnedTab,
  target: Target,
  method: Name,
  params: ParamsOf<ElementRequests, Name>,
  { waitMs, offerHidden, forInput, allowInert }: TargetOptions,
): Promise<OnTarget<ResultOf<ElementRequests, Name>>> {
  type Answer = OnTarget<ResultOf<ElementRequests, Name>>;
  const elapsed = stopwatch(call.session);
  const query: Query = { target, forInput, allowInert };

  async function runIn(frame: Frame, own: Query, chosen?: Ref): Promise<Answer | undefined> {
    const request = { query: own, method, params, chosen: chosen && { uid: chosen.uid, path: chosen.path } };
    const reply = await callElement(call, frame, request);
    return reply ? { frame, result: reply.result } : undefined;
  }

  const atOnce = await throughNavigations(async () => runIn(await topFrame(call, tab, method), query));
  if (atOnce) return atOnce;

  let tiedAt: number | undefined;
  let escapes = 0;
  return onEveryChange<Answer>(call, tab, async (wasStill) => {
    const page = await surveyPage(call, tab, query, { limit: MAX_CANDIDATES, withHidden: true });
    const problem = anchorProblem(page);
    const verdict = choose(page.matches, target, query);
    const hasControl = page.matches.some((match) => match.whole && !match.plain && !match.inert);
    if (!hasControl && call.gate !== "look" && (await openFrameWithTarget(call, page, query))) return again(page, 0);
    if (!problem && "winner" in verdict) {
      const { frame, entry, ref } = verdict.winner;
      const answer = await runIn(frame, { ...query, entry }, await distinctRef(call, page, verdict.winner));
      if (answer) return { answer };
      if (elapsed() < waitMs || ++escapes < 5) return again(page, 0);
      return {
        answer: { miss: { outcome: "stale", message: `${ref.path} keeps changing. Try again.`, candidates: [ref] } },
      };
    }

    const isTie = problem ? problem.count > 1 : "outcome" in verdict && verdict.outcome === "ambiguous";
    const patience = patienceFor(isTie, page, query, wasStill && tiedAt !== undefined);
    tiedAt = isTie ? (tiedAt ?? elapsed()) : undefined;
    const left = Math.min(waitMs, (tiedAt ?? 0) + patience) - elapsed();
    const hiddenCount = page.answers.reduce((sum, { hidden }) => sum + (hidden?.count ?? 0), 0);
    const mayHover = offerHidden && !hasControl && hiddenCount === 1 && page.answers.some(({ hidden }) => hidden?.sole);
    const givesUp = left <= 0 || (mayHover && "outcome" in verdict && verdict.outcome === "not_found");
    if (!givesUp) return again(page, Math.min(left, isTie ? STILL_MS : RECHECK_MS));
    if (problem) return { answer: { miss: await anchorMiss(call, page, query, problem) } };
    return "winner" in verdict ? again(page, 0) : { answer: { miss: await explain(call, page, query, verdict) } };
  });
}

/** Whether the target went within `waitMs`. What is only inert has not gone. */
export function waitUntilGone(call: Call, tab: OwnedTab, target: Target, waitMs: number): Promise<boolean> {
  const elapsed = stopwatch(call.session);
  return onEveryChange(call, tab, async () => {
    const page = await surveyPage(call, tab, { target }, { limit: 1 });
    const isAnchorTied = (anchorProblem(page)?.count ?? 0) > 1;
    if (!isAnchorTied && !page.matches.some((match) => match.whole)) return { answer: true };
    return elapsed() < waitMs ? again(page, Math.min(waitMs - elapsed(), RECHECK_MS)) : { answer: false };
  });
}

/** The first few live elements that a target describes right now, tied or not. */
export function matchesNow(call: Call, tab: OwnedTab, target: Target): Promise<Ref[]> {
  return throughNavigations(async () => {
    const page = await surveyPage(call, tab, { target }, { limit: MAX_CANDIDATES });
    const live = anchorProblem(page) ? [] : page.matches.filter((match) => match.whole && !match.inert);
    return distinctRefs(call, page, rank(live).slice(0, MAX_CANDIDATES));
  });
}
