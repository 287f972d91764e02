// Asks every frame about a target, and weighs the answers together.
import { ANCHOR_KEYS, type AnchorKey } from "../../../shared/locate/anchors.ts";
import { isUid, parsePath } from "../../../shared/locate/path.ts";
import { choose, filtersOf, rank } from "../../../shared/locate/verdict.ts";
import type { Entry, LocateRequests, Omitted, Query, RefMatch, Survey } from "../../../shared/protocol/page.ts";
import type { ParamsOf } from "../../../shared/protocol/peer.ts";
import type { Ref } from "../../../shared/verbs/target.ts";
import { isOriginAllowed, requireOrigin } from "../consent/origins.ts";
import type { Call } from "../sessions/session.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { callFrame, callFrameUnasked, type Frame, topFrame } from "./frames.ts";
import { flatten, newPlacer, omittedIn, type Placer, type Visit, walkFrames } from "./walk.ts";

export type PlacedMatch = RefMatch & { frame: Frame; entry?: Entry };
type Options = Omit<ParamsOf<LocateRequests, "survey">, "query">;

export interface PageSurvey {
  visits: Visit<Survey>[];
  answers: Survey[];
  matches: PlacedMatch[];
  omitted: Omitted;
  /** Visible frames that the person has not allowed. */
  unopened: Visit<Survey>[];
}

export interface AnchorProblem {
  key: AnchorKey;
  count: number;
  candidates: Ref[];
}

function combine(root: Visit<Survey>): PageSurvey {
  const visits = flatten(root);
  const answers = visits.flatMap(({ answer }) => answer ?? []);
  return {
    visits,
    answers,
    matches: visits.flatMap(
      ({ frame, entry, answer }) => answer?.matches.map((match) => ({ ...match, frame, entry })) ?? [],
    ),
    omitted: omittedIn(root),
    unopened: visits.filter(({ answer }) => !answer),
  };
}

export async function surveyPage(
  call: Call,
  tab: OwnedTab,
  query: Query,
  options: Options,
  { mayAsk, placer }: { mayAsk?: (frame: Frame) => boolean; placer?: Placer } = {},
): Promise<PageSurvey> {
  const ask = (frame: Frame, entry?: Entry): Promise<Survey> =>
    callFrame(call, frame, "survey", { ...options, query: { ...query, entry } });
  return combine(await walkFrames(call, { frame: await topFrame(call, tab) }, ask, mayAsk, placer));
}

/** The top document first, and the frame itself last. */
function chainTo(frame: Frame): Frame[] {
  return frame.parent ? [...chainTo(frame.parent), frame] : [frame];
}

/** An anchor that means nothing, or more than one thing, in the page as a whole. */
export function anchorProblem({ answers }: PageSurvey): AnchorProblem | undefined {
  for (const key of ANCHOR_KEYS) {
    const found = answers.flatMap(({ anchors }) => anchors[key] ?? []);
    const live = found.filter(({ best }) => best.some((match) => !match.inert));
    const meant = live.length > 0 ? live : found;
    const count = meant.reduce((sum, anchor) => sum + anchor.count, 0);
    const candidates = meant.flatMap(({ best }) => best.map((match) => match.ref));
    if (found.length > 0 && count !== 1) return { key, count, candidates };
  }
  return undefined;
}

/**
 * Asks the person for the origin of a frame that holds the target. Which frame that is has to be found out first,
 * or every advertisement would raise a prompt; nothing else of that look leaves the worker.
 */
export async function openFrameWithTarget(call: Call, page: PageSurvey, query: Query): Promise<boolean> {
  const peek = (frame: Frame, entry?: Entry): Promise<Survey> =>
    callFrameUnasked(call, frame, "survey", { query: { ...query, entry }, limit: 1 });
  const isBetter = (match: PlacedMatch): boolean =>
    match.whole && !match.inert && !(match.plain && page.matches.some((known) => known.whole && !known.inert));
  for (const visit of page.unopened) {
    const inside = combine(await walkFrames(call, visit, peek, () => true));
    const [match] = rank(inside.matches.filter(isBetter));
    if (!match) continue;
    for (const { origin } of chainTo(match.frame)) await requireOrigin(call, origin);
    return true;
  }
  return false;
}

/**
 * Each document writes a part of a path that is unique in itself, and an `iframe` segment leads one level down.
 * So a path with one for each level can have a twin only deeper still, by way of a frame that it leaves out.
 */
function framesWithRoomForTwin({ visits }: PageSurvey, { frame, ref }: PlacedMatch): Frame[] {
  const read = visits.flatMap((visit) => (visit.answer ? visit.frame : []));
  if (read.length === 1 || isUid(ref.path)) return [];
  const levels = chainTo(frame).length;
  const steps = parsePath(ref.path).slice(0, -1);
  const namesEachLevel = steps.filter(({ role }) => role === "iframe").length === levels - 1;
  return namesEachLevel ? read.filter((other) => chainTo(other).length > levels) : read;
}

/** A document writes a path that is unique in itself, but a frame inside it may hold a twin. */
export async function distinctRef(
  call: Call,
  page: PageSurvey,
  match: PlacedMatch,
  placer = newPlacer(call),
): Promise<Ref> {
  const ref = { ...match.ref, score: match.score / 100 };
  const suspects = framesWithRoomForTwin(page, match);
  if (suspects.length === 0) return ref;
  const onTheWay = new Set([match.frame, ...suspects].flatMap(chainTo).map(({ documentId }) => documentId));
  const mayAsk = ({ documentId, origin }: Frame): boolean => onTheWay.has(documentId) && isOriginAllowed(call, origin);
  for (const path of ref.path.endsWith("]") ? [ref.path] : [ref.path, `${ref.path}[0]`]) {
    const { matches } = await surveyPage(call, match.frame.tab, { target: path }, { limit: 2 }, { mayAsk, placer });
    const verdict = choose(matches, path, { allowInert: true });
    if ("winner" in verdict && verdict.winner.ref.uid === ref.uid) return { ...ref, path };
  }
  return { ...ref, path: ref.uid };
}

export function distinctRefs(call: Call, page: PageSurvey, matches: PlacedMatch[]): Promise<Ref[]> {
  const placer = newPlacer(call);
  return Promise.all(matches.map((match) => distinctRef(call, page, match, placer)));
}

export function uidIn({ target }: Query): string | undefined {
  if (typeof target === "string") return isUid(target) ? target : undefined;
  return "uid" in target ? target.uid : undefined;
}

export function anchorIn({ target }: Query, key: AnchorKey): string {
  const anchor = filtersOf(target)[key] ?? "";
  return typeof anchor === "string" ? anchor : anchor.uid;
}
