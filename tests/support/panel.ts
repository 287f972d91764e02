// What a test does at the panel by hand, when the automatic person is sent away with `person.answer = null`.
import { expect } from "vitest";
import { findButton } from "../../host/cli/browser/panel.ts";
import { clickIfStill } from "./sure-click.ts";

const PATIENCE = { timeout: 15_000, interval: 30 };

export function atPanel(rig) {
  const textOf = (selector: string) =>
    rig.inPanel(`document.querySelector(${JSON.stringify(selector)})?.textContent ?? ""`);
  const until = (look) => expect.poll(look, PATIENCE);

  /** Waits until the button can be pressed. */
  const ready = (label: string) => until(() => findButton(rig.panel, label)).toBeTruthy();
  const press = (label: string) => until(() => rig.press(label)).toBe(true);

  async function click(selector: string) {
    const locate = `(() => {
      const element = document.querySelector(${JSON.stringify(selector)});
      for (let at = element?.parentElement; at; at = at.parentElement) if (at.localName === "details") at.open = true;
      element?.scrollIntoView({ block: "center" });
      const box = element?.getBoundingClientRect();
      return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    })()`;
    await until(async () => {
      const point = await rig.inPanel(locate);
      return point && clickIfStill(rig.panel, point, `(at) => at.matches(${JSON.stringify(selector)})`);
    }).toBe(true);
  }

  async function revoke(subject: string) {
    const selector = `button[aria-label^="Revoke"][aria-label*=${JSON.stringify(subject)}]`;
    await click(selector);
    await until(() => textOf(selector)).toBe("");
  }

  async function key(name: "Tab" | "Enter" | "Escape") {
    const windowsVirtualKeyCode = { Tab: 9, Enter: 13, Escape: 27 }[name];
    const text = name === "Enter" ? "\r" : undefined;
    await rig.panel("Input.dispatchKeyEvent", { type: "keyDown", key: name, windowsVirtualKeyCode, text });
    await rig.panel("Input.dispatchKeyEvent", { type: "keyUp", key: name, windowsVirtualKeyCode });
  }

  /** Runs `work` with the person pressing `answer`, and gives its result with the prompts that they saw. */
  async function answering(answer: string | null, work) {
    const before = rig.person.saw.length;
    const usual = rig.person.answer;
    rig.person.answer = answer;
    try {
      return { result: await work(), prompts: rig.person.saw.slice(before) };
    } finally {
      rig.person.answer = usual;
    }
  }

  /** Types `value` into the field that `ask` brings up. */
  const giveSecret = (value: string, ask) =>
    answering(null, async () => {
      const asking = ask();
      await click(".prompt input");
      await rig.panel("Input.insertText", { text: value });
      await press("Allow");
      await asking;
    });

  return { giveSecret, textOf, until, ready, press, click, revoke, key, answering };
}
