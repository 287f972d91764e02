// `download`: Chrome saves the file where it always does, and with the person's leave the host moves it.
import type { Destination } from "../../../shared/protocol/acting.ts";
import type { Prompt } from "../../../shared/protocol/consent.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { type Action, fail } from "../chain/action.ts";
import { requireConsent } from "../consent/prompts.ts";
import { trafficOf } from "../debugger/traffic.ts";
import { listen } from "../listen.ts";
import { until } from "../waiting.ts";
import { aimAt, pointAt } from "./pointer.ts";
import { hostOf, showSize } from "./transfer.ts";

type Item = chrome.downloads.DownloadItem;

const PROGRESS_MS = 500;
/** A download that gets no further for this long is given up. */
const STALL_MS = 30_000;

/** Chrome does not say which tab a download is from, so it is known by an address that this tab asked for. */
async function clickForDownload(action: Action, target: Target): Promise<{ item: Item; origin: string }> {
  const { effects, signal } = action;
  const { changed } = trafficOf(action.tab);
  const created: Item[] = [];
  const note = (item: Item): void => {
    created.push(item);
    changed.emit();
  };
  const own = (): Item | undefined =>
    created.find(({ url, finalUrl }) =>
      [effects.download?.url, ...effects.windows].some((asked) => asked === url || asked === finalUrl),
    );
  listen(chrome.downloads.onCreated, note, action.signal);
  const { frame } = await pointAt(action, aimAt(action, target), "click");
  await until(() => own() !== undefined, changed, action.remainingMs, signal);
  const item =
    own() ?? fail("timeout", "It was clicked, but no download began. Look at the page, or allow more with timeout_ms.");
  return { item, origin: frame.origin };
}

async function completion(action: Action, id: number): Promise<Item> {
  const { changed } = trafficOf(action.tab);
  let changes = 0;
  const note = (): void => {
    changes++;
    changed.emit();
  };
  listen(chrome.downloads.onChanged, note, action.signal);
  for (let received = -1; ;) {
    const seen = changes;
    const [item] = await chrome.downloads.search({ id });
    if (item?.state === "complete") return item;
    if (item?.state !== "in_progress") fail("rejected", `The download failed: ${item?.error ?? "it was removed"}.`);
    if (item.bytesReceived > received) action.extend(Math.max(0, STALL_MS - action.remainingMs));
    received = item.bytesReceived;
    if (action.remainingMs === 0) fail("timeout", "The download stalled, or Chrome is asking the person about it.");
    await until(() => changes > seen, changed, PROGRESS_MS, action.signal);
  }
}

function promptFor({ fileSize }: Item, origin: string, { path, replaces, caution }: Destination): Prompt {
  const facts = [
    { label: "Site", value: origin },
    { label: "File", value: `${path} (${showSize(fileSize)})` },
  ];
  if (replaces !== undefined) {
    facts.push({ label: "Effect", value: `Replaces the ${showSize(replaces)} there now, for good` });
  }
  if (caution) facts.push({ label: "Careful", value: caution });
  return { kind: "transfer", wants: "save a download on this computer", facts };
}

export async function download(action: Action, target: Target, to: string): Promise<void> {
  const { call, signal } = action;
  const { item: begun, origin } = await clickForDownload(action, target);
  const { id } = begun;
  try {
    const item = await completion(action, id);
    const name = action.effects.download?.name ?? item.filename.split(/[\\/]/).at(-1) ?? "download";
    const destination = await hostOf(action).request("plan_download", { to, name, from: item.filename }, signal);
    await requireConsent(call, promptFor(item, origin, destination), `saving ${destination.path}`);
    action.extend(STALL_MS);
    await hostOf(action).request("save_download", { from: item.filename, destination }, signal);
    action.facts.download = { name, path: destination.path, bytes: item.fileSize };
    action.prove();
  } catch (error) {
    action.effects.download = undefined;
    // The click's fate is known: nothing is left of what it fetched.
    action.input = "none";
    await chrome.downloads.cancel(id).catch(() => undefined);
    await chrome.downloads.removeFile(id).catch(() => undefined);
    throw error;
  } finally {
    await chrome.downloads.erase({ id });
  }
}
