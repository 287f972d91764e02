// Puts one question to a page and the visible frames in it, telling each frame where it stands.
import { atPlace } from "../../../shared/locate/frame-place.ts";
import type { ChildFrame, Entry, FramePlace, Omitted } from "../../../shared/protocol/page.ts";
import { isOriginAllowed } from "../consent/origins.ts";
import type { Call } from "../sessions/session.ts";
import {
  callFrameUnasked,
  childrenOf,
  type Frame,
  type FrameDetails,
  frameDetailsOf,
  unlessNavigated,
} from "./frames.ts";

export interface Visit<Answer> {
  frame: Frame;
  entry?: Entry;
  /** Absent for a frame on an origin that the person has not allowed. */
  answer?: Answer;
  /** One for each of the answer's `frames`; undefined where nothing could be reached. */
  children: (Visit<Answer> | undefined)[];
}

export type Question<Answer> = (frame: Frame, entry: Entry | undefined) => Promise<Answer>;

type PlacedFrame = { frame: Frame; place: FramePlace };
export type Placer = (parent: Frame) => Promise<PlacedFrame[]>;

const MAX_DEPTH = 8;
const PLACE_TIMEOUT_MS = 2000;

async function placeChildren(call: Call, parent: Frame, details: FrameDetails[]): Promise<PlacedFrame[]> {
  const brief = { ...call, signal: AbortSignal.any([call.signal, AbortSignal.timeout(PLACE_TIMEOUT_MS)]) };
  const asking = (await childrenOf(call, parent, details)).map(async (frame) => ({
    frame,
    place: await callFrameUnasked(brief, frame, "frame_place", {}),
  }));
  return (await Promise.allSettled(asking)).flatMap((asked) => (asked.status === "fulfilled" ? asked.value : []));
}

/** Asks each frame for its place once. Places shift, so only walks of one tab that run together may share it. */
export function newPlacer(call: Call): Placer {
  let details: Promise<FrameDetails[]> | undefined;
  const known = new Map<string, Promise<PlacedFrame[]>>();
  return (parent) => {
    details ??= frameDetailsOf(parent.tab);
    const placed = known.get(parent.documentId) ?? details.then((all) => placeChildren(call, parent, all));
    known.set(parent.documentId, placed);
    return placed;
  };
}

/** `mayAsk` says which frames below the first are asked; by default, those already allowed. */
export async function walkFrames<Answer extends { frames: ChildFrame[] }>(
  call: Call,
  first: Pick<Visit<Answer>, "frame" | "entry">,
  ask: Question<Answer>,
  mayAsk = (frame: Frame): boolean => isOriginAllowed(call, frame.origin),
  placer = newPlacer(call),
): Promise<Visit<Answer>> {
  async function visit(frame: Frame, entry: Entry | undefined, depth: number): Promise<Visit<Answer>> {
    if (depth > 0 && !mayAsk(frame)) return { frame, entry, children: [] };
    const answer = await ask(frame, entry);
    if (answer.frames.length === 0 || depth === MAX_DEPTH) return { frame, entry, answer, children: [] };
    const placed = await placer(frame);
    const visiting = answer.frames.map((wanted) => {
      const child = atPlace(placed, wanted.place)?.frame;
      // A child that navigates, as advertisements do all the time, must not spoil the answer of the rest.
      return child && visit(child, wanted.entry, depth + 1).catch(unlessNavigated);
    });
    return { frame, entry, answer, children: await Promise.all(visiting) };
  }

  return visit(first.frame, first.entry, 0);
}

export function flatten<Answer>(visit: Visit<Answer> | undefined): Visit<Answer>[] {
  return visit ? [visit, ...visit.children.flatMap(flatten)] : [];
}

/** What all the frames left out, and the frames that were themselves left out. */
export function omittedIn(root: Visit<{ omitted: Omitted }>): Omitted & { frames?: string[] } {
  const visits = flatten(root);
  const total = (key: keyof Omitted): number =>
    visits.reduce((sum, { answer }) => sum + (answer?.omitted[key] ?? 0), 0);
  const frames = [...new Set(visits.flatMap(({ answer, frame }) => (answer ? [] : frame.origin)))];
  return {
    offscreen: total("offscreen"),
    inert: total("inert"),
    nonInteractive: total("nonInteractive"),
    overLimit: total("overLimit"),
    ...(frames.length > 0 && { frames }),
  };
}
