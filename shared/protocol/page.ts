// What the worker may ask of the content script in one document. The page is untrusted, and so is every answer.
import type { AnchorKey } from "../locate/anchors.ts";
import type { Choice, Match } from "../locate/verdict.ts";
import type { Ref, Target } from "../verbs/target.ts";
import type { ErrorData } from "./errors.ts";
import type { InputElementRequests, InputRequests, RareInputElementRequests, RareInputRequests } from "./input.ts";
import type { ReaderElementRequests, ReaderRequests } from "./reading.ts";
import type { PageSecret, SecretElementRequests, SecretPageRequests } from "./secrets.ts";
import type { TeachPageRequests } from "./teach.ts";
import type { WidgetPageRequests } from "./widgets.ts";

export const PAGE_PORT = "widgeon-page";
/** The id of an answer that comes unasked: how guarded input arrived. A question could come too late for it. */
export const ARRIVAL_ID = 0;
/** The id by which a page asks to be drawn. */
export const FRAMES_ID = -1;

export type PageQuestion = { id: number; method: string; params: unknown } | { id: number; cancel: true };
export type PageAnswer<Result = unknown> = { id: number; result: Result; error?: ErrorData; secrets?: PageSecret[] };

export interface Point {
  x: number;
  y: number;
}

/** Chrome gives no link between an `<iframe>` and its frame id, so each side says where it stands. */
export interface FramePlace {
  /** Among the parent's `window[k]`; -1 for a frame in a shadow root, which the other fields must identify. */
  index: number;
  name: string;
  size: string;
  url: string;
}

/** How many segments of a path were matched outside a frame, and whether the last of them by the frame itself. */
export interface Progress {
  done: number;
  direct: boolean;
}

/** What a frame must know of the documents around it. */
export interface Entry {
  /** The path of the frame's element. */
  path: string;
  progress: Record<string, Progress>;
  /** The anchored filters that the whole frame passes. */
  passes: AnchorKey[];
  inert: boolean;
  offscreen: boolean;
}

export interface ChildFrame {
  place: FramePlace;
  entry: Entry;
}

export interface Query extends Choice {
  target: Target;
  /** A match will be picked by its place, which must not shift when one is disabled or scrolled out of view. */
  isCounted?: boolean;
  entry?: Entry;
}

export interface Omitted {
  offscreen: number;
  inert: number;
  nonInteractive: number;
  overLimit: number;
}

export interface HiddenMatch {
  /** The uid of its nearest visible ancestor, which may reveal it when hovered. */
  hover: string;
}

export interface Miss {
  outcome: "not_found" | "ambiguous" | "stale" | "covered";
  message: string;
  candidates: Ref[];
  hidden?: HiddenMatch;
}

export type RefMatch = Match & { ref: Ref };

export interface Survey {
  /** The best few. */
  matches: RefMatch[];
  omitted: Omitted;
  anchors: Partial<Record<AnchorKey, { count: number; best: RefMatch[] }>>;
  frames: ChildFrame[];
  /** The target is a uid that this document gave out, on its present route. */
  knowsUid: boolean;
  /** The label of what blocks this document. */
  modal?: string;
  /** A dialog or the like is still fading in or out. */
  animating: boolean;
  /** With no match: the matches that are hidden. */
  hidden?: { count: number; sole?: HiddenMatch };
  /** With no match for a path: the first segment that fails, and how many elements fit it but for its index. */
  breakage?: { depth: number; count: number };
}

export type PagePoint = { point: Point } | { cover: string } | { offscreen: true };

export interface LocateRequests {
  /** Runs an element method if the target has one clear match. Unless `chosen`, a page with frames declines. */
  on_target(params: {
    query: Query;
    method: string;
    params: unknown;
    chosen?: Pick<Ref, "uid" | "path">;
  }): { result: unknown } | null;
  /** A `listing` leaves out what `search` does; otherwise the matches are those that a verdict needs. */
  survey(params: { query: Query; limit: number; listing?: boolean; withHidden?: boolean }): Survey;
  /** Answers true at the next change that could matter to a search, or false after `maxMs`. */
  next_change(params: { maxMs: number }): boolean;
  frame_place(params: Record<string, never>): FramePlace;
  /** Carries a point in a child frame's viewport into this one's. */
  frame_point(params: { place: FramePlace; point: Point }): PagePoint;
}

/** Methods of a document. */
export interface PageRequests
  extends InputRequests,
    RareInputRequests,
    TeachPageRequests,
    SecretPageRequests,
    LocateRequests,
    ReaderRequests,
    WidgetPageRequests {}

/** Methods of the one element that a target resolves to. */
export interface ElementRequests
  extends InputElementRequests,
    RareInputElementRequests,
    SecretElementRequests,
    ReaderElementRequests {}
