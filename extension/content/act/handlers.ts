// The methods that the common actions need.
import type { InputElementRequests, InputRequests } from "../../../shared/protocol/input.ts";
import type { Handlers } from "../../../shared/protocol/peer.ts";
import { documentParsed, pageReady } from "../changes.ts";
import type { Found } from "../locate/found.ts";
import { lookAheadTo } from "../locate/look-ahead.ts";
import { heldTasksRun } from "../queued-tasks.ts";
import { look } from "../tree/look.ts";
import { disabledObstacle, readying, UNDRAWN } from "./approach.ts";
import { expectKey, focus } from "./keys.ts";
import { choose, commitChoice } from "./native-select.ts";
import { present } from "./present.ts";
import { aim, openedEditor, releasePoint } from "./press.ts";
import { firstFrame } from "./timing.ts";
import { aimAtToggle, toggled, toggleState } from "./toggles.ts";
import { fill, readyField, typingHandlers } from "./typing.ts";
import { aftermath } from "./watch.ts";

export const inputHandlers: Handlers<InputRequests> = {
  ...typingHandlers,
  end_guard: () => {
    present.guard?.conclude();
    return present.guard?.arrival ?? "none";
  },
  end_unused_guard: () => {
    if (!present.guard?.hasHeard) present.guard?.conclude();
    return null;
  },
  aftermath: async ({ newRoute = false, next }, signal) => {
    await documentParsed(signal);
    const report = await aftermath({ newRoute, leavesHeld: next === undefined }, signal);
    if (!present.watch?.mayLeave()) lookAheadTo(next);
    return report;
  },
  held_tasks: () => heldTasksRun().then(() => null),
  expect_key: async (params, signal) => {
    await pageReady(signal, { forInput: true });
    return (await firstFrame()) ? expectKey(params) : { frames: [], obstacle: UNDRAWN };
  },
  toggled,
  commit_choice: commitChoice,
  release_point: releasePoint,
  opened_editor: openedEditor,
  pointer_seen: () => present.isPointerOnAim === true,
};

export const inputElementHandlers: Handlers<InputElementRequests, Found> = {
  aim: readying(aim),
  field: readying(readyField),
  fill: readying(fill),
  focus: readying(focus),
  choose: readying(choose),
  toggle_state: readying(toggleState),
  aim_toggle: readying(aimAtToggle),
  usable: readying(({ enabled }: { enabled: boolean }, { element }) => {
    const obstacle = enabled && look(() => disabledObstacle(element));
    return obstacle ? { obstacle } : {};
  }),
};
