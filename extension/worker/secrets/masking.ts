// Masks secrets in a screenshot. Pages send their text out, and get back only places to cover: a value is never
// sent into a page. A frame that the person has not allowed is blanked whole.
import { WidgeonError } from "../../../shared/protocol/errors.ts";
import type { TextRange } from "../../../shared/protocol/secrets.ts";
import type { SecretBook } from "../../../shared/secrets/book.ts";
import { learnCredentials } from "../../../shared/secrets/redact.ts";
import { isOriginAllowed } from "../consent/origins.ts";
import { callFrameUnasked, type Frame, framesOf, isNavigated } from "../page/frames.ts";
import type { Call } from "../sessions/session.ts";
import type { OwnedTab } from "../tabs/owned-tabs.ts";
import { bookOf, learnFromPage } from "./book.ts";

const ATTEMPTS = 4;

/** The texts are searched one by one, and again run together, since markup may split a value. */
function rangesIn(book: SecretBook, texts: string[]): TextRange[] {
  const ranges = texts.flatMap((text, index): TextRange[] =>
    book.withValue(text.trim())
      ? [[index, 0, text.length]]
      : book.spansIn(text).map(({ start, end }): TextRange => [index, start, end]),
  );
  let index = 0;
  let offset = 0;
  for (const { start, end } of book.spansIn(texts.join(""))) {
    for (let text = texts[index]; text !== undefined && offset < end; text = texts[index]) {
      const stop = offset + text.length;
      const isSplit = start < offset || end > stop;
      if (isSplit && start < stop) ranges.push([index, Math.max(0, start - offset), Math.min(end, stop) - offset]);
      if (stop > end) break;
      [index, offset] = [index + 1, stop];
    }
  }
  return ranges;
}

interface Plan {
  frame: Frame;
  ranges: TextRange[] | "everything";
  /** What the masks cover, to tell whether that changed while the picture was taken. */
  covered: string;
}

/** Every frame is read before any is searched, since one may show bare what another announces. */
async function planMasks(call: Call, frames: Frame[]): Promise<Plan[]> {
  const book = bookOf(call.session);
  const read = async (frame: Frame): Promise<{ frame: Frame; texts?: string[] }> => {
    if (!isOriginAllowed(call, frame.origin)) return { frame };
    const { texts, secrets } = await callFrameUnasked(call, frame, "page_texts", {});
    for (const secret of secrets) learnFromPage(call.session, frame.origin, secret);
    learnCredentials(book, texts.join("\n"));
    return { frame, texts };
  };
  const pages = await Promise.all(frames.map(read));
  return pages.map(({ frame, texts }): Plan => {
    if (!texts) return { frame, ranges: "everything", covered: frame.documentId };
    const ranges = rangesIn(book, texts);
    return { frame, ranges, covered: ranges.map(([index, start, end]) => texts[index]?.slice(start, end)).join("\n") };
  });
}

/** Reading a large page again is slow, and most pages hold still for a picture. */
async function isUnchanged(call: Call, frames: Frame[], plans: Plan[]): Promise<boolean> {
  async function hasChanged({ documentId }: Frame): Promise<boolean> {
    const plan = plans.find(({ frame }) => frame.documentId === documentId);
    return !plan || (plan.ranges !== "everything" && callFrameUnasked(call, plan.frame, "texts_changed", {}));
  }
  return frames.length === plans.length && !(await Promise.all(frames.map(hasChanged))).includes(true);
}

function coverage(plans: Plan[]): string {
  return JSON.stringify(plans.flatMap(({ frame, covered }) => (covered ? [[frame.documentId, covered]] : [])));
}

async function attempt<Shot>(
  call: Call,
  tab: OwnedTab,
  take: () => Promise<Shot>,
): Promise<{ shot: Shot } | undefined> {
  const plans = await planMasks(call, await framesOf(call, tab, { all: true }));
  const masking = plans.filter(({ ranges }) => ranges.length > 0);
  // Masks must come off even after a cancel.
  const tidying = { ...call, signal: tab.released };
  const unmask = (): Promise<boolean[]> =>
    Promise.all(
      masking.map(({ frame }) =>
        callFrameUnasked(tidying, frame, "unmask", {}).then(
          ({ held }) => held,
          () => false,
        ),
      ),
    );
  try {
    await Promise.all(masking.map(({ frame, ranges }) => callFrameUnasked(call, frame, "mask", { ranges })));
    const shot = await take();
    if (!(await unmask()).every(Boolean)) return undefined;
    const frames = await framesOf(call, tab, { all: true });
    if (await isUnchanged(call, frames, plans)) return { shot };
    return coverage(await planMasks(call, frames)) === coverage(plans) ? { shot } : undefined;
  } catch (error) {
    void unmask();
    throw error;
  }
}

/** A picture during which a secret appeared or was redrawn is thrown away and taken again. */
export async function withSecretsMasked<Shot>(call: Call, tab: OwnedTab, take: () => Promise<Shot>): Promise<Shot> {
  for (let count = 0; count < ATTEMPTS; count++) {
    try {
      const taken = await attempt(call, tab, take);
      if (taken) return taken.shot;
    } catch (error) {
      if (!isNavigated(error)) throw error;
    }
  }
  const advice = "Call api.wait_stable() and retry, or read the page with api.digest().";
  throw new WidgeonError(
    "PageChanging",
    "page_changing",
    `The page changes too fast for its secrets to be masked. ${advice}`,
  );
}
