// The methods by which the worker resolves targets and crosses frames.
import type { LocateRequests, PagePoint, Point, Query } from "../../../shared/protocol/page.ts";
import type { Handlers } from "../../../shared/protocol/peer.ts";
import type { Ref } from "../../../shared/verbs/target.ts";
import { nextChange, onceParsed, pageReady } from "../changes.ts";
import { askForFrames } from "../drawing.ts";
import { runElementMethod } from "../methods.ts";
import { elementAt } from "../tree/composed.ts";
import { frameAt, outOfFrame, ownPlace, visibleFrames } from "../tree/frames.ts";
import { look } from "../tree/look.ts";
import { findOne, type Located } from "./found.ts";
import { foundAhead } from "./look-ahead.ts";
import { labelOf } from "./segments.ts";
import { survey } from "./survey.ts";

function pointOutside(frame: ReturnType<typeof frameAt>, inner: Point): PagePoint {
  if (!frame) return { offscreen: true };
  const point = outOfFrame(frame, inner);
  const hit = elementAt(point.x, point.y);
  if (!hit) return { offscreen: true };
  return hit === frame ? { point } : { cover: labelOf(hit) };
}

function findNow(query: Query, chosen?: Pick<Ref, "uid" | "path">): Located | undefined {
  const hasFrames = visibleFrames().length > 0;
  // The browser routes input among frames by where it last drew them.
  if (query.forInput && hasFrames) askForFrames();
  return chosen || !hasFrames ? findOne(query, chosen) : undefined;
}

export const locateHandlers: Handlers<LocateRequests> = {
  on_target: async ({ query, method, params, chosen }, signal) => {
    await pageReady(signal, query);
    const found = (!chosen && foundAhead(query)) || look(() => findNow(query, chosen));
    return found ? { result: await runElementMethod(method, params, { ...found, signal }) } : null;
  },
  survey: onceParsed(survey),
  next_change: ({ maxMs }, signal) => nextChange(signal, maxMs),
  frame_place: ownPlace,
  frame_point: ({ place, point }) => look(() => pointOutside(frameAt(place), point)),
};
