// Dates, times, colours and sliders. What keys do in them depends on the person's locale, so they are set by script.
import type { ReadBack } from "../../../shared/protocol/input.ts";
import { announceChange } from "./fields.ts";
import { follow } from "./successor.ts";
import { pageAnswers } from "./timing.ts";

const EXAMPLES: Record<string, string> = {
  date: "2031-03-09",
  time: "14:05",
  "datetime-local": "2031-03-09T14:05",
  month: "2031-03",
  week: "2031-W10",
  color: "#1a2b3c",
};

/** Tried on a copy, so that a bad value does not wipe the one that is there. */
function valueFor({ type, min, max, step }: HTMLInputElement, text: string): string | undefined {
  const { value } = Object.assign(document.createElement("input"), { type, min, max, step, value: text });
  if (type === "range") return text !== "" && Number(value) === Number(text) ? value : undefined;
  if (type === "color") return value === text.toLowerCase() ? value : undefined;
  return value !== "" || text === "" ? value : undefined;
}

function adviceFor({ type, min, max, step }: HTMLInputElement): string {
  if (type === "range") return `It goes from ${min || 0} to ${max || 100}, in steps of ${step || 1}.`;
  return `Write a valid one, as in ${EXAMPLES[type]}.`;
}

export async function setPicker(field: HTMLInputElement, text: string): Promise<ReadBack> {
  const value = valueFor(field, text.trim());
  if (value === undefined) return { isTaken: false, hint: adviceFor(field) };
  const latest = follow(field, (copy) => copy instanceof HTMLInputElement);
  field.value = value;
  announceChange(field);
  await pageAnswers();
  const { value: shows, validationMessage } = latest() ?? field;
  return shows === value ? { isTaken: true, hint: validationMessage || undefined } : { isTaken: false, shows };
}
