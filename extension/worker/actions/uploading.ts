// `upload`: the person approves the real files and the site, and only then are they read.
import type { UploadFile } from "../../../shared/protocol/acting.ts";
import type { Target } from "../../../shared/verbs/target.ts";
import { plural } from "../../../shared/wording.ts";
import { type Action, fail } from "../chain/action.ts";
import { requireConsent } from "../consent/prompts.ts";
import { passOnFileInputs } from "../debugger/file-choosers.ts";
import { callFrame, type Frame } from "../page/frames.ts";
import { aimAt, clickOnTheWay } from "./pointer.ts";
import { onElement, type Readied, whenReady } from "./ready.ts";
import { hostOf, showSize } from "./transfer.ts";

const PIECE_BYTES = 3 << 20;
const MS_PER_PIECE = 3000;
const CHOOSER_MS = 1000;

function askToUpload({ call }: Action, files: UploadFile[], origin: string): Promise<unknown> {
  const facts = files.map(({ path, bytes }) => ({ label: "File", value: `${path} (${showSize(bytes)})` }));
  const wants = `upload ${plural(files.length, "file")} to a site`;
  return requireConsent(
    call,
    { kind: "transfer", wants, facts: [{ label: "Site", value: origin }, ...facts] },
    `the upload to ${origin}`,
  );
}

async function sendContents(action: Action, frame: Frame, files: UploadFile[]): Promise<void> {
  const { call, signal } = action;
  // The next piece is read while the page takes the last.
  let taken: Promise<void> | undefined;
  for (const [index, file] of files.entries()) {
    for (let offset = 0; offset < file.bytes; offset += PIECE_BYTES) {
      action.extend(MS_PER_PIECE);
      const read = hostOf(action).request("read_upload", { file, offset, length: PIECE_BYTES }, signal);
      const [base64] = await Promise.all([read, taken]);
      taken = callFrame(call, frame, "file_piece", { index, base64 });
    }
  }
  await taken;
}

export async function upload(action: Action, target: Target, paths: string[]): Promise<void> {
  const { call } = action;
  const files = await hostOf(action).request("describe_upload", { paths }, action.signal);
  const ready = (): Promise<Readied<{ isKnown: boolean }>> =>
    whenReady(action, () => onElement(action, target, "file_input", {}));
  const { origin } = (await ready()).frame;
  await askToUpload(action, files, origin);
  // The page may have moved on while the person was deciding.
  const { frame, result } = await ready();
  if (frame.origin !== origin) {
    fail("stale", `The target is now on ${frame.origin}, which the person did not approve. Try again.`);
  }
  await sendContents(action, frame, files);
  if (!result.isKnown) {
    await passOnFileInputs(action.tab, Boolean(frame.parent), action.signal);
    await clickOnTheWay(action, aimAt(action, target));
    await callFrame(call, frame, "file_input_chosen", { maxMs: CHOOSER_MS });
  }
  action.input = "sent";
  action.facts.synthetic = true;
  const headings = files.map(({ name, type, modified }) => ({ name, type, modified }));
  const { problem } = await callFrame(call, frame, "give_files", { files: headings });
  if (problem) fail("rejected", problem);
  action.prove();
  action.effects.follow(frame, true);
}
