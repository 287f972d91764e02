// The alarm that starts a killed worker again. It rings often only while agents are at work, so idling costs nothing.
// An offscreen document would notice sooner, but Chrome turns off an extension whose process dies with one open.
import { browser } from "../../browser.ts";

/** Chrome allows this to an unpacked extension, and stretches it to the slow period for a packed one. */
const QUICK_SECONDS = 2;
const SLOW_SECONDS = 30;
const QUICK_FOR_MS = 60_000;

let lastWorkAt: number | undefined;

function ringEvery(seconds: number): void {
  void browser.alarms.create("reconnect", { periodInMinutes: seconds / 60 });
}

export function noteWork(): void {
  if (lastWorkAt === undefined) ringEvery(QUICK_SECONDS);
  lastWorkAt = Date.now();
}

function slowDownIfIdle(): void {
  if (lastWorkAt === undefined || Date.now() - lastWorkAt < QUICK_FOR_MS) return;
  lastWorkAt = undefined;
  ringEvery(SLOW_SECONDS);
}

export function startAlarm(onRing: () => void): void {
  browser.alarms.onAlarm.addListener(() => {
    slowDownIfIdle();
    onRing();
  });
  ringEvery(SLOW_SECONDS);
}
