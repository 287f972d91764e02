// Teach in the panel, by trusted mouse and key input. Every saved draft is replayed unedited, with other arguments.
import { beforeAll, expect, test } from "vitest";
import { startDemoSite } from "../../host/cli/demo/site/server.ts";
import { startShop } from "../fixtures/teach/shop.ts";
import { atPanel } from "../support/panel.ts";
import { atEnd, type Rig, startAll } from "../support/rig.ts";
import { startTeaching } from "../support/teacher.ts";

let rig: Rig;
let shop: Awaited<ReturnType<typeof startShop>>;
let demo: Awaited<ReturnType<typeof startDemoSite>>;

const replay = (widget, task, params) =>
  rig.run(`await api.use_widget("${widget}"); return api.transition("${task}", ${JSON.stringify(params)})`);

beforeAll(async () => {
  [rig, shop, demo] = await Promise.all([startAll(), startShop(), startDemoSite()]);
  atEnd(demo.close);
});

test("a form with every kind of control is taught once, and replays where its section starts closed", async () => {
  const person = await startTeaching(rig, `${shop.origin}/orders/new`);
  await person.click("h1");
  await person.type("[name=customer]", "Annn");
  await person.key("Backspace");
  await person.key("Tab");
  await person.key("ArrowDown");
  await person.click("#colour");
  await person.click("[role=option]:nth-child(2)");
  await person.click("#gift");
  await person.type("(noteField)", "Ring twice");
  await person.type("[name=street]", "1 Mill Lane");
  await person.key("Enter");
  await person.sees("Order for Ann");
  await person.stop();
  expect(await person.steps()).toEqual([
    "Type Ann into Customer",
    "Choose Medium for Size",
    "Choose Green for Colour",
    "Tick Gift wrap",
    "Type Ring twice into Note",
    "Open Delivery",
    "Type 1 Mill Lane into Street",
    "Press Enter in Street",
  ]);
  const source = await person.save("order", "place_order", { "Ring twice": false });
  expect(source).toContain(`expect: 'heading"Order for $customer"'`);

  const order = { customer: 'Bo "$size"', size: "Large", colour: "Blue", street: "2 High St" };
  await replay("order", "place_order", order);
  expect(shop.orders.at(-1)).toEqual({ ...order, gift: "on", note: "Ring twice" });
});

test("a confirm dialog and the row that was picked are taught too", async () => {
  shop.todos.push("eggs", "tea");
  const person = await startTeaching(rig, `${shop.origin}/todos`);
  await person.page("Page.enable");
  const clicked = person.click("li:nth-child(3) button");
  const answer = () => person.page("Page.handleJavaScriptDialog", { accept: true }).catch(() => undefined);
  await atPanel(rig).until(answer).toBeTruthy();
  await clicked;
  await atPanel(rig)
    .until(() => person.evaluate('document.querySelectorAll("li").length'))
    .toBe(3);
  await person.stop();
  expect(await person.steps()).toEqual(["Click Delete in eggs", "Accept the dialog"]);
  await person.save("todo", "drop");
  await replay("todo", "drop", { name: "tea" });
  expect(shop.todos).toEqual(["milk", "locked"]);
});

test("a sign-in becomes its own transition, a new token is captured, and neither value is recorded", async () => {
  const password = "otter-Pass-4417";
  const person = await startTeaching(rig, `${demo.origin}/sign-in`);
  await person.type("#username", "ann");
  await person.type("#password", password);
  await person.key("Enter");
  await person.click("#open-create");
  await person.type("#name", "taught");
  await person.click("#create .primary");
  await person.sees("Copy this access token");
  const token = await person.evaluate('document.querySelector("#new-token").textContent');
  await person.stop();
  const shown = await rig.inPanel("document.body.innerHTML");
  const source = await person.save("tokens", "create");
  for (const secret of [password, token]) expect(shown + source).not.toContain(secret);
  expect(source).toContain('params: { username: "str", password: "secret" }');

  const { secrets } = await replay("tokens", "create", { name: "replayed" });
  expect(secrets.token).toMatch(/^\{\{secret:token:/);
  expect([...demo.tokens.keys()]).toContain("replayed");
  expect(await rig.errorOf('api.transition("create", { name: "taught" })')).toMatchObject({ code: "refused_by_site" });
});

test("only the person's input in that tab is recorded, and only while the recording shows", async () => {
  await rig.drive(`${shop.origin}/orders/new`);
  const person = await startTeaching(rig, `${shop.origin}/todos`);
  const badge =
    "chrome.tabs.query({ url: '*://*/todos', active: true }).then(([tab]) => chrome.action.getBadgeText({ tabId: tab.id }))";
  await expect.poll(() => rig.inPanel(badge)).toBe("REC");
  await rig.run(`await api.clear_and_type('textbox"Customer"', "an agent")`);
  await person.evaluate(`for (const type of ["pointerdown", "pointerup", "input", "keydown"]) {
    const field = Object.assign(document.querySelector("input"), { value: "a script" });
    field.dispatchEvent(new KeyboardEvent(type, { bubbles: true, key: "Escape" }));
  }`);
  await person.type("input", "by hand");
  await person.stop();
  await person.type("input", "too late");
  expect(await person.steps()).toEqual(["Type by hand into New item"]);
  await expect.poll(() => rig.inPanel(badge)).toBe("");

  const panel = atPanel(rig);
  for (const [widget, problem] of [
    ["gitea", "already"],
    ["../out", "letters, digits"],
  ]) {
    await person.name(widget, "add");
    await panel.press("Save");
    await panel.until(() => panel.textOf(".problem")).toContain(problem);
  }
  await panel.click('[aria-label="Remove step 1"]');
  await panel.until(() => panel.textOf("#teach")).toContain("Nothing was recorded");
  await person.leave("Discard");
});
