// A picture of a tab, in CSS pixels, showing nothing that a reading would not.
import { z } from "zod";
import { argumentError } from "../../../shared/protocol/errors.ts";
import type { Point } from "../../../shared/protocol/page.ts";
import type { InputOf, OutputOf } from "../../../shared/verbs/contract.ts";
import type { readingVerbs } from "../../../shared/verbs/reading.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { sendCommand, whileAwake } from "../debugger/connection.ts";
import { drawNow } from "../debugger/drawing.ts";
import { callFrame, callFrameUnasked, throughNavigations } from "../page/frames.ts";
import { flatten } from "../page/walk.ts";
import { withSecretsMasked } from "../secrets/masking.ts";
import type { Call } from "../sessions/session.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { readTarget, readUnder } from "./scopes.ts";

type Contract = (typeof readingVerbs)["screenshot"];
type Box = { x: number; y: number; width: number; height: number };

/** Models refuse a picture with a longer side. */
const MAX_SIDE = 7800;
/** Models refuse a large picture too. Past this many characters of base64, a coarser one is taken. */
const MAX_LENGTH = 3_000_000;
const JPEG_QUALITIES = [80, 40, 10, 1];

const size = { clientWidth: z.number(), clientHeight: z.number() };
const metricsSchema = z.object({
  visualViewport: z.object(size),
  cssVisualViewport: z.object({ ...size, pageX: z.number(), pageY: z.number(), zoom: z.number().default(1) }),
  cssContentSize: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
});

async function cornersOf(call: Call, tab: OwnedTab, target: Target): Promise<Point[]> {
  let { frame, result: corners } = await readTarget(call, tab, target, "corners", {});
  for (; frame.parent; frame = frame.parent) {
    const place = await callFrameUnasked(call, frame, "frame_place", {});
    corners = await callFrame(call, frame.parent, "frame_corners", { place, corners });
  }
  return corners;
}

function boxAround(corners: Point[], pageX: number, pageY: number): Box {
  const xs = corners.map(({ x }) => x + pageX);
  const ys = corners.map(({ y }) => y + pageY);
  const x = Math.max(0, Math.floor(Math.min(...xs)));
  const y = Math.max(0, Math.floor(Math.min(...ys)));
  return {
    x,
    y,
    width: Math.max(1, Math.ceil(Math.max(...xs)) - x),
    height: Math.max(1, Math.ceil(Math.max(...ys)) - y),
  };
}

async function capture(
  call: Call,
  tab: OwnedTab,
  corners: Point[] | undefined,
  isWhole: boolean,
): Promise<OutputOf<Contract>> {
  const metrics = metricsSchema.parse(await sendCommand(call, tab, "Page.getLayoutMetrics"));
  const { pageX, pageY, clientWidth, clientHeight, zoom } = metrics.cssVisualViewport;
  const window = { x: pageX, y: pageY, width: clientWidth, height: clientHeight };
  const box = corners ? boxAround(corners, pageX, pageY) : isWhole ? metrics.cssContentSize : window;
  const width = Math.min(box.width, MAX_SIDE);
  const height = Math.min(box.height, MAX_SIDE);
  const scale = clientWidth / metrics.visualViewport.clientWidth;
  const clip = { x: box.x * zoom, y: box.y * zoom, width: width * zoom, height: height * zoom, scale };
  const captureBeyondViewport = box.height > clientHeight + 1 || box.width > clientWidth + 1;
  const take = async (format: string, quality?: number): Promise<OutputOf<Contract>["$image"]> => {
    const reply = await sendCommand(call, tab, "Page.captureScreenshot", {
      format,
      quality,
      clip,
      captureBeyondViewport,
    });
    return { data: z.object({ data: z.string() }).parse(reply).data, mime_type: `image/${format}` };
  };
  let image = await take("png");
  for (const quality of JPEG_QUALITIES) if (image.data.length > MAX_LENGTH) image = await take("jpeg", quality);
  const isCut = width < box.width || height < box.height;
  return {
    $image: image,
    partial: isCut ? `only the first ${width}×${height} of ${box.width}×${box.height} pixels` : undefined,
  };
}

async function withStrangeFramesBlank<Shot>(call: Call, tab: OwnedTab, take: () => Promise<Shot>): Promise<Shot> {
  const page = await readUnder(call, tab, undefined, (frame, scope) => callFrame(call, frame, "list_frames", scope));
  const parents = flatten(page).flatMap(({ frame, answer, children }) => {
    const places = answer?.frames.filter((_, at) => !children[at]?.answer).map(({ place }) => place) ?? [];
    return places.length > 0 ? { frame, places } : [];
  });
  try {
    await Promise.all(parents.map(({ frame, places }) => callFrame(call, frame, "blank_frames", { places })));
    const shot = await take();
    // If the tab moved on meanwhile, the picture may be of a site that nobody allowed.
    await callFrame(call, page.frame, "frame_place", {});
    return shot;
  } finally {
    const regardless = { ...call, signal: tab.released };
    for (const { frame } of parents) {
      callFrameUnasked(regardless, frame, "blank_frames", { places: [] }).catch(() => undefined);
    }
  }
}

export function screenshot(
  call: Call,
  tab: OwnedTab,
  { target, full_page }: InputOf<Contract>,
): Promise<OutputOf<Contract>> {
  if (target !== undefined && full_page) throw argumentError("screenshot: give target or full_page, not both.");
  const take = async (): Promise<OutputOf<Contract>> => {
    const corners = target === undefined ? undefined : await cornersOf(call, tab, target);
    return withStrangeFramesBlank(call, tab, () =>
      withSecretsMasked(call, tab, () => capture(call, tab, corners, full_page)),
    );
  };
  return whileAwake(call, tab, () => {
    drawNow(tab);
    return throughNavigations(take);
  });
}
