import { expect, onTestFinished, test, vi } from "vitest";
import { noteWork, startAlarm } from "../../extension/worker/link/alarm.ts";

const alarms = vi.hoisted(() => ({ create: vi.fn(), onAlarm: { addListener: vi.fn() } }));
vi.mock("../../extension/browser.ts", () => ({ browser: { alarms } }));

test("the worker's alarm is quick only within a minute of work", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const periods = () => alarms.create.mock.calls.map(([, { periodInMinutes }]) => periodInMinutes * 60);
  function ringAfter(seconds) {
    vi.advanceTimersByTime(seconds * 1000);
    alarms.onAlarm.addListener.mock.lastCall[0]();
  }

  startAlarm(() => {});
  noteWork();
  ringAfter(50);
  noteWork();
  ringAfter(50);
  expect(periods()).toEqual([30, 2]);
  ringAfter(10);
  ringAfter(30);
  expect(periods()).toEqual([30, 2, 30]);
  noteWork();
  expect(periods()).toEqual([30, 2, 30, 2]);
});
