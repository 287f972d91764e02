// Typing into a code editor or a terminal. An editor would indent typed lines and close their brackets, and its field
// holds at most a piece of the text, so the text is pasted in and copied out. The person's clipboard has no part in it.
import { clip } from "../../../shared/locate/text.ts";
import type { ReadBack } from "../../../shared/protocol/input.ts";
import { nextFrame } from "../drawing.ts";
import { look } from "../tree/look.ts";
import { canvasOf } from "../tree/relays.ts";
import { sendClipboardEvent } from "./pasting.ts";
import { comesTrue } from "./timing.ts";

const PASTE_MS = 1000;
const COMMAND = navigator.userAgent.includes("Macintosh") ? { metaKey: true } : { ctrlKey: true };
const SELECT_ALL = { key: "a", code: "KeyA", keyCode: 65, ...COMMAND };
const RIGHT = { key: "ArrowRight", code: "ArrowRight", keyCode: 39 };
const BACKSPACE = { key: "Backspace", code: "Backspace", keyCode: 8 };

export function isTerminal(relay: Element): boolean {
  return relay.ariaMultiLine === "false";
}

function sendKey(relay: Element, key: KeyboardEventInit): void {
  for (const type of ["keydown", "keyup"]) {
    relay.dispatchEvent(new KeyboardEvent(type, { ...key, bubbles: true, cancelable: true, composed: true }));
  }
}

/** Leaves the caret at the end. */
function wholeText(editor: Element): string {
  sendKey(editor, SELECT_ALL);
  const copied = sendClipboardEvent(editor, "copy").clipboardData?.getData("text/plain");
  // Some editors put the selection in their field, for the browser to copy.
  const selected =
    editor instanceof HTMLTextAreaElement && editor.value.slice(editor.selectionStart, editor.selectionEnd);
  sendKey(editor, RIGHT);
  const text = (copied || selected || "").replaceAll("\r\n", "\n");
  // With nothing to select, an editor copies its one empty line.
  return text === "\n" ? "" : text;
}

function pasteInTerminal(terminal: Element, text: string): ReadBack {
  let wasPassedOver = false;
  const note = (): unknown => (wasPassedOver = true);
  addEventListener("paste", note);
  const { defaultPrevented } = sendClipboardEvent(terminal, "paste", text);
  removeEventListener("paste", note);
  return {
    isTaken: defaultPrevented || !wasPassedOver,
    hint: "A terminal cannot be read back. Look at what it shows.",
  };
}

export async function relayText(relay: Element, text: string, clear: boolean, signal: AbortSignal): Promise<ReadBack> {
  if (isTerminal(relay)) return pasteInTerminal(relay, text);
  const before = wholeText(relay);
  const wanted = clear ? text : before + text;
  if (wanted === before) return { isTaken: true };
  if (clear) sendKey(relay, SELECT_ALL);
  await nextFrame();
  const canvas = look(() => canvasOf(relay));
  const drawn = canvas?.textContent;
  if (text === "") sendKey(relay, BACKSPACE);
  else sendClipboardEvent(relay, "paste", text);
  // An editor may paste a moment later, and gives that up if the selection moves, as it does for reading back.
  await comesTrue(() => canvas?.textContent !== drawn, PASTE_MS, signal);
  const held = wholeText(relay);
  return held === (wanted === "\n" ? "" : wanted) ? { isTaken: true } : { isTaken: false, shows: clip(held) };
}
