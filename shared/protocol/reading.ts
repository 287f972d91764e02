// The content methods that only read. They live in a script of their own, which a page gets when first read.
import type { OutlineNode, Reading, RequestEntry, SnapshotNode, Table } from "../locate/results.ts";
import type { Ref } from "../verbs/target.ts";
import type { ChildFrame, Entry, FramePlace, Omitted, Point, Query } from "./page.ts";

/** The part of a document to read: all of it, or the element with this uid. */
export interface Scope {
  root?: string;
  entry?: Entry;
}

/** Stands in a digest where a frame's content belongs. No text of a page holds it. */
export const FRAME_MARK = "\ue000";

export interface Listing<Node> {
  /** `frame` counts into `frames`: that frame's nodes belong under this one. */
  nodes: (Node & { frame?: number })[];
  frames: ChildFrame[];
  omitted: Omitted;
}

export interface ReaderRequests {
  /** What exists that is most like a target, best first. */
  nearest(params: Query): Ref[];
  outline(params: Scope & { depth: number }): Listing<OutlineNode> & { partial?: string };
  snapshot(params: Scope & { roles?: string[]; inView: boolean; limit: number }): Listing<SnapshotNode>;
  /** Whole blocks, until there are `length` characters or no more. */
  digest(params: Scope & { length: number }): { text: string; frames: ChildFrame[] };
  /** `frames` holds the frame that has the focus, if one has. */
  attention(params: Scope): { modal?: Ref; focus?: Ref; frames: ChildFrame[] };
  /** What the document has fetched, by the browser's own timings, each with when it began. */
  fetched(params: Record<string, never>): { entry: RequestEntry; wallTime: number }[];
  list_frames(params: Scope): { frames: ChildFrame[] };
  /** Greys these frames out, and shows the others again. */
  blank_frames(params: { places: FramePlace[] }): void;
  /** The corners of a box in a child frame, carried into this one. */
  frame_corners(params: { place: FramePlace; corners: Point[] }): Point[];
}

export interface ReaderElementRequests {
  describe(params: Record<string, never>): Ref;
  scope(params: Record<string, never>): Scope;
  read(params: Record<string, never>): Reading;
  table(params: { offset: number; limit: number }): Table;
  /** Scrolls it into view, and gives its corners. */
  corners(params: Record<string, never>): Point[];
}
