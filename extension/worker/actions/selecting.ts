// `select`: by script in a `<select>`, and by real clicks in a dropdown that the page draws.
import { argumentError } from "../../../shared/protocol/errors.ts";
import type { Choice } from "../../../shared/protocol/input.ts";
import type { ActionInput } from "../../../shared/verbs/acting.ts";
import { type Action, fail } from "../chain/action.ts";
import { callFrame, type Frame } from "../page/frames.ts";
import { chooseInDropdown } from "./dropdown.ts";
import { onElement, whenReady } from "./ready.ts";
import { typeInto } from "./typing.ts";

function choicesIn({ label, value }: ActionInput<"select">): Choice[] {
  if ((label === undefined) === (value === undefined)) {
    throw argumentError('select: give either label or value, as in api.select(target, {label: "30 days"}).');
  }
  return [label ?? value ?? []].flat().map((wanted) => ({ by: label === undefined ? "value" : "label", wanted }));
}

async function commitChoice(action: Action, frame: Frame): Promise<void> {
  action.input = "sent";
  action.facts.synthetic = true;
  // The page's own handler may open a dialog or leave, so word of the change comes ahead of it.
  frame.connection.nextArrival(action.signal).then(
    (arrival) => arrival === "hit" && action.prove(),
    () => undefined,
  );
  const answer = callFrame(action.call, frame, "commit_choice", {});
  action.effects.follow(frame, true);
  const { problem } = await answer;
  if (problem) fail("rejected", problem);
  action.prove();
}

export async function select(action: Action, input: ActionInput<"select">): Promise<void> {
  const { target } = input;
  const choices = choicesIn(input);
  const { frame, result } = await whenReady(action, (approach) =>
    onElement(action, target, "choose", { ...approach, choices }),
  );
  if (result.kind === "native") await commitChoice(action, frame);
  else if (result.kind === "suggesting") await typeInto(action, target, result.text, true);
  else await chooseInDropdown(action, target, choices);
}
