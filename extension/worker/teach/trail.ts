// What an agent has done in each of its tabs, kept for `draft_widget`. No action waits for any of it, and the page is
// looked at only while the agent is idle.
import { isUid } from "../../../shared/locate/path.ts";
import { originOf } from "../../../shared/origin.ts";
import { perOwner } from "../../../shared/per-owner.ts";
import { argumentError, limitError } from "../../../shared/protocol/errors.ts";
import { hasPlaceholder, placeholderOf } from "../../../shared/secrets/placeholder.ts";
import { snakeName } from "../../../shared/teach/names.ts";
import {
  type ElementFacts,
  MAX_RECORDED_STEPS,
  type RecordedStep,
  type Recording,
} from "../../../shared/teach/recording.ts";
import type { ActionRecord } from "../../../shared/verbs/records.ts";
import { CAPTURE, targetTemplateSchema } from "../../../shared/widget/step-verbs.ts";
import { browser } from "../../browser.ts";
import { actionFinished, actionStarted } from "../chain/events.ts";
import { isOriginAllowed } from "../consent/origins.ts";
import { openDialog, unlessDialog } from "../debugger/dialogs.ts";
import { trafficOf } from "../debugger/traffic.ts";
import { callTop } from "../page/frames.ts";
import { bookOf } from "../secrets/book.ts";
import type { Call } from "../sessions/session.ts";
import { type OwnedTab, ownedTab } from "../tabs/owned-tabs.ts";
import { Journal } from "./journal.ts";

/** Longer than a script's usual pauses, which a look would hold up, and shorter than any model's turn. */
const IDLE_MS = 500;

interface Trail {
  journal: Journal;
  /** How many steps have been dropped from the journal's start. */
  dropped: number;
  /** The action that is running. */
  running?: RecordedStep;
  idleTimer?: ReturnType<typeof setTimeout>;
  /** Ends the look that is under way. */
  glancing?: AbortController;
  /** The steps that the last draft covered, counted from the tab's first. */
  drafted?: { transition: string; from: number; to: number };
}

const trailOf = perOwner((_tab: OwnedTab): Trail => ({ journal: new Journal(), dropped: 0 }));

/** It is asked for now and not awaited, so the answer is the page that the input is about to go to. */
function noteAddress(tab: OwnedTab, step: RecordedStep): void {
  const known = trafficOf(tab).url;
  if (known) step.url = known;
  else
    browser.tabs.get(tab.id).then(
      ({ url = "" }) => Object.assign(step, { url }),
      () => undefined,
    );
}

/** For the running action, once it has found its element. */
export function noteElement(
  tab: OwnedTab,
  origin: string,
  { path, facts }: { path: string; facts?: ElementFacts },
): void {
  const { running } = trailOf(tab);
  if (!running) return;
  // A drag looks for its destination first.
  if (running.verb === "drag" && !running.origin) running.input.to = path;
  Object.assign(running, { origin, facts });
  noteAddress(tab, running);
}

export function noteCapture(tab: OwnedTab, selector: string, name: string): void {
  const step = { verb: CAPTURE, input: { selector, name: snakeName(name, "secret") }, url: "" };
  noteAddress(tab, step);
  trailOf(tab).journal.add(step);
}

async function glance(tab: OwnedTab): Promise<void> {
  const trail = trailOf(tab);
  const { journal } = trail;
  const last = journal.steps.at(-1);
  const { session } = tab;
  trail.glancing?.abort();
  trail.glancing = new AbortController();
  const signal = AbortSignal.any([session.halted, tab.released, trail.glancing.signal]);
  const call: Call = { session, signal, gate: "act" };
  const { url = "", status } = await browser.tabs.get(tab.id);
  // Only where the agent may act by itself, and never in a way that would ask the person.
  if (status !== "complete" || trail.running || openDialog(tab) || !isOriginAllowed(call, originOf(url) ?? "")) return;
  const scene = await callTop(call, tab, "scene", { values: journal.values });
  if (!trail.running && journal.steps.at(-1) === last) journal.see(scene);
}

function glanceWhenIdle(tab: OwnedTab): void {
  const trail = trailOf(tab);
  clearTimeout(trail.idleTimer);
  // A look that fails only leaves the drafter knowing less.
  trail.idleTimer = setTimeout(() => glance(tab).catch(() => undefined), IDLE_MS);
}

function isLasting(part: unknown): boolean {
  if (typeof part === "string") return !isUid(part) && !/\[\d+\](\/|$)/.test(part);
  return typeof part !== "object" || part === null || (!("uid" in part) && Object.values(part).every(isLasting));
}

/** The path that it hit, unless that goes by position where the agent's own target does not. */
function noteTarget(step: RecordedStep, { path }: ActionRecord): void {
  const key = step.verb === "drag" ? "from" : "target";
  const given = step.input[key];
  if (given === undefined) return;
  const asked = isLasting(given) ? targetTemplateSchema.safeParse(given).data : undefined;
  // A wait is content with any of several matches, so its path says less than its target.
  const isPathBetter = path !== undefined && (!asked || (isLasting(path) && step.verb !== "wait_for"));
  step.input[key] = isPathBetter ? path : given;
  step.asked = asked;
}

function keep(call: Call, tab: OwnedTab, step: RecordedStep, record: ActionRecord): void {
  const trail = trailOf(tab);
  const { text } = step.input;
  noteTarget(step, record);
  const isSecret = step.facts?.isSecret ?? bookOf(call.session).withValue(String(text)) !== undefined;
  if (isSecret && typeof text === "string" && text !== "" && !hasPlaceholder(text)) {
    step.input.text = placeholderOf(bookOf(call.session).add(text, "password"));
  }
  trail.journal.add(step);
  if (record.alert && !record.navigation) trail.journal.hear(record.alert.split(" | "));
  if (trail.journal.steps.length <= 2 * MAX_RECORDED_STEPS) return;
  trail.dropped += trail.journal.steps.splice(0, MAX_RECORDED_STEPS).length;
}

export function watchActions(): void {
  actionStarted.listen(({ tab, verb, input }) => {
    if (!tab) return;
    const trail = trailOf(tab);
    clearTimeout(trail.idleTimer);
    trail.glancing?.abort();
    trail.running = { verb, input: { ...input }, url: "" };
    if (input.target === undefined) noteAddress(tab, trail.running);
  });
  actionFinished.listen(({ call, tab, record }) => {
    const step = tab && trailOf(tab).running;
    if (!step) return;
    trailOf(tab).running = undefined;
    if (record.ok) keep(call, tab, step, record);
    if (!call.widget) glanceWhenIdle(tab);
  });
  browser.tabs.onUpdated.addListener((id, { status }) => {
    const tab = status === "complete" && ownedTab(id);
    if (tab) glanceWhenIdle(tab);
  });
}

/** Another transition starts where the last draft ended. The same one, or one with nothing new, is drafted again. */
function firstStep({ drafted }: Trail, transition: string, total: number): number {
  if (!drafted) return 0;
  return drafted.transition === transition || drafted.to === total ? drafted.from : drafted.to;
}

export async function recordedSteps(call: Call, tab: OwnedTab, transition: string, last?: number): Promise<Recording> {
  const trail = trailOf(tab);
  const { journal, dropped } = trail;
  const total = dropped + journal.steps.length;
  if (total === 0) throw argumentError("No action has succeeded in this tab. Do the task first, then draft it.");
  const from = last === undefined ? firstStep(trail, transition, total) : Math.max(0, total - last);
  if (total - from > MAX_RECORDED_STEPS) {
    throw limitError(
      `A transition has at most ${MAX_RECORDED_STEPS} steps, and this tab has ${total - from}. Pass last.`,
    );
  }
  const scene = await unlessDialog(tab, () => callTop(call, tab, "scene", { values: journal.values }));
  const { url: now = scene.url } = await browser.tabs.get(tab.id);
  trail.drafted = { transition, from, to: total };

  // A step with no page of its own counts as on the next one's. A page that is not allowed is known by its origin.
  let next = now;
  const steps = journal.steps
    .slice(from - dropped)
    .toReversed()
    .map((step) => {
      const origin = originOf(step.url);
      if (origin) next = isOriginAllowed(call, origin) ? step.url : origin;
      return { ...step, url: next };
    });
  return { steps: steps.reverse(), ending: { ...journal.endingAt(scene), url: now } };
}
