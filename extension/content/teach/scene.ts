// The texts that a page shows, each with its kind, from which the drafter picks a proof of success.
import { normalize } from "../../../shared/locate/text.ts";
import { looksRandom, TOKEN } from "../../../shared/secrets/tokens.ts";
import type { Scene, Shown } from "../../../shared/teach/recording.ts";
import { present } from "../act/present.ts";
import { showingWhole } from "../locate/by-text.ts";
import { allRoots, ancestorsOf, closest, contains, queryAll } from "../tree/composed.ts";
import { ANY_CONTROL, ANY_HEADING } from "../tree/declared-roles.ts";
import { look } from "../tree/look.ts";
import { isInert } from "../tree/modal.ts";
import { nameOf } from "../tree/names.ts";
import { isRow } from "../tree/roles.ts";
import { isLoneRow } from "../tree/rows.ts";
import { flatText, isBlock, shownChildrenOf, textPieces } from "../tree/text.ts";
import { DIALOGS, isHidden } from "../tree/visibility.ts";

const MAX_TEXTS = 400;
const MAX_PER_PLACE = 20;
const MAX_LENGTH = 300;
const LIVE = "[role=status],[aria-live=polite],[aria-live=assertive],output";
const NOTICE_WORDS = ["flash", "toast", "snackbar", "notice", "notification", "alert", "success"];
const MAYBE_NOTICE = ["[role=alert]", LIVE, ...NOTICE_WORDS.map((word) => `[class*=${word} i]`)].join();
/** Many sites give a message no role. `btn-success` is none, and nor is a list of notifications. */
const NOTICE_CLASS =
  /(^|[\s_-])(flash|toast|snackbar|notice)|(alert|message|notification|banner)\b.*(success|positive)|(success|positive).*(alert|message|notification|banner)/i;

function isNotice(element: Element): boolean {
  const marked = element.matches(LIVE) || NOTICE_CLASS.test(element.getAttribute("class") ?? "");
  return marked && !element.matches("html,body,main") && flatText(element).length <= 2 * MAX_LENGTH;
}

/** The elements that hold text of their own, in reading order. */
function linesIn(root: Element, limit: number): Element[] {
  const lines: Element[] = [];
  const pending = [root];
  for (let at = pending.pop(); at && lines.length < limit; at = pending.pop()) {
    const children = shownChildrenOf(at);
    const hasText = children.some((child) => child instanceof Text && /[\p{L}\p{N}]/u.test(child.data));
    if (hasText) lines.push(at);
    const inner = children.filter((child) => child instanceof Element).filter((child) => !hasText || isBlock(child));
    for (const child of inner.reverse()) pending.push(child);
  }
  return lines;
}

function describe(element: Element): Shown {
  const text = flatText(element);
  const around = [element, ...ancestorsOf(element)];
  const row = around.find(isRow) ?? around.slice(0, 6).find(isLoneRow);
  const control = around.find((at) => at.matches(`${ANY_CONTROL},label,[role=option]`));
  if (!control && around.some((at) => at.role === "alert")) return { kind: "alert", text };
  const notice = around.find(isNotice);
  // A whole list may be a live region, and its rows are still rows.
  const isListed = row && notice?.matches(LIVE) && !NOTICE_CLASS.test(`${row.className} ${notice.className}`);
  if (notice && !control && !isListed) return { kind: "message", text };
  if (row && nameOf(row) === text) return { kind: "row", text };
  const heading = around.find((at) => at.matches(ANY_HEADING));
  if (heading && !row) return { kind: "heading", text: nameOf(heading) };
  return { kind: control ? "control" : row ? "cell" : "text", text };
}

/** A change of attribute may have shown something, but on a large part of the page it says nothing of one line. */
function writtenSinceInput(): Node[] | undefined {
  return present.watch?.changes.flatMap(({ type, target, addedNodes }) => {
    if (type === "childList") return [...addedNodes].map((node) => (node instanceof Element ? node : target));
    if (type === "characterData") return target.parentNode ?? [];
    return (target.textContent?.length ?? 0) <= MAX_LENGTH ? target : [];
  });
}

function mainHeading(): string | undefined {
  const [main = document] = queryAll("main,[role=main]");
  const isOwn = (heading: Element): boolean =>
    !isHidden(heading) && !isInert(heading) && !closest(heading, (at) => at.matches(`${DIALOGS},nav,aside`));
  const heading = queryAll("h1", main).find(isOwn) ?? queryAll(ANY_HEADING, main).find(isOwn);
  return heading && nameOf(heading);
}

export function holdsCredential(text: string): boolean {
  return [...text.matchAll(TOKEN)].some(([token]) => !token.startsWith("//") && looksRandom(token));
}

function findNotices(): Element[] {
  return queryAll(MAYBE_NOTICE).filter((element) => element.role === "alert" || isNotice(element));
}

function findEchoes(value: string): Element[] {
  return showingWhole(normalize(value), MAX_PER_PLACE);
}

/** Notices and `values` are found anywhere. Of the rest, a long page gives only its beginning. */
function sceneWith(notices: Element[], echoes: Element[]): Scene {
  return look(() => {
    const elements = new Set([
      ...notices.slice(0, MAX_PER_PLACE).flatMap((notice) => (isHidden(notice) ? [] : linesIn(notice, MAX_PER_PLACE))),
      ...linesIn(document.body ?? document.documentElement, MAX_TEXTS),
      ...echoes.map((element) => closest(element, (at) => !at.matches("b,strong,em,i,code,mark")) ?? element),
    ]);
    const written = writtenSinceInput()?.filter((node) => node.isConnected);
    const isAnswer = (element: Element): boolean | undefined =>
      written?.some((node) => contains(node, element) || contains(element, node));
    const shown = [...elements]
      .filter((element) => !isHidden(element))
      .map((element) => ({ ...describe(element), isAnswer: isAnswer(element) }));
    return {
      url: location.href,
      loadedAt: performance.timeOrigin,
      heading: mainHeading(),
      shown: shown.filter(({ text }) => text !== "" && text.length <= MAX_LENGTH && !holdsCredential(text)),
    };
  });
}

export function sceneNow(values: string[] = []): Scene {
  return look(() => sceneWith(findNotices(), values.flatMap(findEchoes)));
}

/** Each search of the whole page is a task of its own, so that an action waits for one at most, and can cancel the rest. */
export async function sceneInTurns(values: string[], signal: AbortSignal): Promise<Scene> {
  const inTurn = <Result>(work: () => Result): Promise<Result> => scheduler.postTask(() => look(work), { signal });
  // These two keep their answers until the markup changes.
  await inTurn(allRoots);
  if (values.length > 0) await inTurn(textPieces);
  const echoes: Element[] = [];
  for (const value of values) echoes.push(...(await inTurn(() => findEchoes(value))));
  const notices = await inTurn(findNotices);
  return inTurn(() => sceneWith(notices, echoes));
}
