// A person who teaches a task: trusted mouse and key input in a tab of their own, and the panel's Teach card.
import fs from "node:fs";
import path from "node:path";
import { evaluateIn } from "../../host/cli/browser/debugging-pipe.ts";
import { clickAt } from "../../host/cli/browser/panel.ts";
import { atPanel } from "./panel.ts";

const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, " ": 32, ArrowDown: 40, Backspace: 8 };

/** `element` is a CSS selector, or an expression in brackets. */
function centreOf(element: string) {
  return `(() => {
    const element = ${element.startsWith("(") ? element : `document.querySelector(${JSON.stringify(element)})`};
    element?.scrollIntoView({ block: "center", behavior: "instant" });
    const box = element?.getBoundingClientRect();
    const isStill = document.getAnimations().every((each) => each.effect.getComputedTiming().endTime > 2000);
    return document.readyState === "complete" && isStill && box?.width && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  })()`;
}

function hands(page, until) {
  const evaluate = (expression: string) => evaluateIn(page, expression).catch(() => undefined);

  async function pointAt(element: string) {
    let point: unknown;
    await until(async () => (point = await evaluate(centreOf(element)))).toBeTruthy();
    return point;
  }

  async function key(name: string) {
    const text = name === "Enter" ? "\r" : [...name].length === 1 ? name : undefined;
    const which = { key: name, windowsVirtualKeyCode: KEY_CODES[name] };
    await page("Input.dispatchKeyEvent", { type: "keyDown", ...which, text });
    await page("Input.dispatchKeyEvent", { type: "keyUp", ...which });
  }

  const click = async (element: string) => clickAt(page, await pointAt(element));

  async function type(element: string, text: string) {
    await click(element);
    await page("Input.dispatchKeyEvent", { type: "keyDown", commands: ["selectAll"] });
    for (const character of text) await key(character);
  }

  const sees = (text: string) => until(() => evaluate("document.body.innerText")).toContain(text);
  return { page, evaluate, pointAt, key, click, type, sees };
}

/** Opens the page in front, unless `tab` shows it already, and presses Teach. */
export async function startTeaching(rig, url: string, tab?: { targetId: string }) {
  const panel = atPanel(rig);
  const { targetId } = tab ?? (await rig.browser.pipe.send("Target.createTarget", { url }));
  const person = hands(await rig.browser.pipe.attach(targetId), panel.until);
  const atCard = hands(rig.panel, panel.until);
  await panel.until(() => person.evaluate('location.host && document.readyState === "complete"')).toBe(true);
  await panel.until(() => panel.textOf(".teach.offer")).toContain(new URL(url).host);
  await panel.press("Teach");
  await panel.ready("Stop recording");

  const steps = () =>
    rig.inPanel('[...document.querySelectorAll(".taught .grow")].map((step) => step.textContent.trim())');

  async function stop() {
    await panel.press("Stop recording");
    await panel.ready("Discard");
  }

  async function leave(button: "Close" | "Discard") {
    await panel.press(button);
    await panel.until(() => panel.textOf(".teach:not(.offer)")).toBe("");
    await rig.browser.pipe.send("Target.closeTarget", { targetId });
  }

  /** `names` gives values their parameter's name, ticking them if need be. False unticks one. */
  async function name(widget: string, task: string, names: Record<string, string | false> = {}) {
    for (const [value, parameter] of Object.entries(names)) {
      const row = `[...document.querySelectorAll(".choices li")].find((row) => row.textContent === ${JSON.stringify(value)})`;
      const box = `(${row}.querySelector("[type=checkbox]"))`;
      if ((await atCard.evaluate(`${box}.checked`)) !== Boolean(parameter)) await atCard.click(box);
      if (parameter) await atCard.type(`(${row}.querySelector("[type=text]:enabled"))`, parameter);
    }
    await atCard.type("#task-name", task);
    await atCard.type("#widget-name", widget);
  }

  /** Gives the saved source. */
  async function save(widget: string, task: string, names: Record<string, string | false> = {}) {
    await name(widget, task, names);
    await panel.press("Save");
    await panel.until(() => panel.textOf("main")).toContain("widgeon run");
    await leave("Close");
    return fs.readFileSync(path.join(rig.home, "widgets", `${widget}.ts`), "utf8");
  }

  return { ...person, steps, stop, name, save, leave };
}
