// `draft_widget`, after an agent's raw actions. Every draft is replayed unedited, with other arguments.
import { beforeAll, expect, test } from "vitest";
import { startDemoSite } from "../../host/cli/demo/site/server.ts";
import { startShop } from "../fixtures/teach/shop.ts";
import { atEnd, type Rig, startAll } from "../support/rig.ts";
import { saveWidget } from "../support/widgets.ts";

let rig: Rig;
let shop: Awaited<ReturnType<typeof startShop>>;
let demo: Awaited<ReturnType<typeof startDemoSite>>;

async function draft(transition: string, params: object) {
  const source = await rig.run(`await api.drain(); return api.draft_widget(${JSON.stringify({ transition, params })})`);
  saveWidget(rig.home, `${transition}.ts`, source);
  return source;
}
const call = (task, params) => `api.transition("${task}", ${JSON.stringify(params)})`;
const replay = (task, params) => rig.run(`await api.use_widget("${task}"); return ${call(task, params)}`);

beforeAll(async () => {
  [rig, shop, demo] = await Promise.all([startAll(), startShop(), startDemoSite()]);
  atEnd(demo.close);
});

test("a draft keeps what worked, as verbs that set a state, and leaves out failures and looking around", async () => {
  await rig.drive(shop.origin);
  await rig.run(`
    await api.click('link"To do"');
    await api.back();
    await api.navigate("/orders/new");
    await api.outline();
    await api.hover('heading"New order"');
    await api.click('button"Order now"', { timeout_ms: 0 });
    await api.drain();
    api.click(await api.one({ role: "textbox", like: "Customer" }));
    api.type_text(api.find({ role: "textbox", like: "Customer" }), "Ann");
    api.select('combobox"Size"', { label: "Medium" });
    api.click('combobox"Colour"');
    api.click('option"Green"');
    api.click('checkbox"Gift wrap"');
    api.type_text('textbox"Note"', "Costs $5 or $more");
    api.scroll_to('textbox"Street"');
    api.type_text('textbox"Street"', "1 Mill Lane");
    api.click('button"Place order"');`);
  const source = await draft("order", { customer: "Ann", size: "Medium", colour: "Green", gift: true });
  expect(source.replaceAll(shop.origin, "https://shop.example")).toMatchInlineSnapshot(`
    "import { PageState, Registry, Step, Transition } from "widgeon/widget";

    const order = Transition(
      "order",
      [
        Step("clear_and_type", 'main/textbox"Customer"', { text: "$customer" }),
        Step("select", 'main/combobox"Size"', { label: "$size" }),
        Step("select", 'main/combobox"Colour"', { label: "$colour" }),
        Step("check", 'main/checkbox"Gift wrap"', { checked: "$gift" }),
        Step("clear_and_type", 'main/textbox"Note"', { text: "Costs $5 or $$more" }),
        Step("expand", 'main/button"Delivery"'),
        Step("clear_and_type", 'main/textbox"Street"', { text: "1 Mill Lane" }),
        Step("click", 'main/button"Place order"'),
      ],
      {
        params: { customer: "str", size: "str", colour: "str", gift: "bool" },
        to: "Order",
        expect: 'heading"Order for $customer"',
        fails_on: "alert",
      },
    );

    const openNewOrder = Transition("open_new_order", [Step("navigate", "/orders/new")], { to: "NewOrder" });

    const registry = Registry({ description: "Order", origins: ["https://shop.example"] });

    registry.add(
      PageState("NewOrder", {
        url_pattern: "://[^/]+/orders/new([?#]|$)",
        entry: "https://shop.example/orders/new",
        keywords: ["Customer", "Size"],
        transitions: [order],
      }),
    );

    registry.add(PageState("Order", { url_pattern: "://[^/]+/orders/\\\\d+([?#]|$)", transitions: [openNewOrder] }));

    export default registry;
    "
  `);

  await replay("order", { customer: "Bo", size: "Large", colour: "Red", gift: false });
  const fixed = { note: "Costs $5 or $more", street: "1 Mill Lane" };
  expect(shop.orders.at(-1)).toEqual({ customer: "Bo", size: "Large", colour: "Red", ...fixed });
});

test("on a page that says nothing, a replay is proved by its row, and a refusal is no success", async () => {
  await rig.drive(`${shop.origin}/todos`);
  await rig.run(`api.type_text('textbox"New item"', "eggs"); api.press("Enter")`);
  await draft("add", { item: "eggs" });
  await rig.run(`await api.click('listitem"eggs"/button"Delete"'); await api.dialog({ accept: true })`);
  expect(await draft("delete", { item: "eggs" })).not.toContain("New item");

  await replay("add", { item: "tea" });
  expect(await rig.thrownBy(call("add", { item: "milk" }))).toBe("TransitionError");
  await replay("delete", { item: "milk" });
  expect(shop.todos).toEqual(["locked", "tea"]);
});

test("a password becomes a secret parameter, and a capture a step", async () => {
  await rig.drive(`${demo.origin}/sign-in`);
  await rig.run(`
    api.type_text('textbox"Username"', "ann");
    api.type_text('textbox"Password"', "password");
    api.click('button"Sign in"');`);
  const signIn = await draft("enter", { user: "ann", word: "password" });
  expect(signIn).toContain('params: { user: "str", word: "secret" }');
  await rig.run(`
    api.click('button"Create token"');
    api.type_text('textbox"Name"', "token");
    api.click('dialog/button"Create"');
    await api.extract_secret("#new-token", { name: "token" })`);
  await draft("create", { name: "token" });

  expect(await replay("enter", { user: "bo", word: "another-password" })).toMatchObject({ name: "Tokens" });
  expect((await replay("create", { name: "second" })).secrets).toHaveProperty("token");
  expect(demo.tokens.has("second")).toBe(true);
});

test("it says so when nothing was done, or a parameter was never used", async () => {
  await rig.drive(`${shop.origin}/todos`);
  const drafting = 'api.draft_widget({ transition: "add", params: { item: "jam" } })';
  expect((await rig.errorOf(drafting)).message).toContain("No action has succeeded");
  await rig.run(`await api.type_text('textbox"New item"', "ham")`);
  expect((await rig.errorOf(drafting)).message).toMatch(/No step used the value given for "item".*"ham"/);
});

test("a value that comes back at the end of a long page, after many lines that share its words, is the proof", async () => {
  await rig.open(`<input aria-label="Title" id="field"><button id="add">Add</button>
    <ul id="list">${"<li>a spare file</li>".repeat(1000)}</ul>
    <script>add.onclick = () => list.appendChild(document.createElement("li")).append(field.value)</script>`);
  await rig.run(`api.type_text('textbox"Title"', "open a file"); api.click('button"Add"')`);
  expect(await draft("append", { title: "open a file" })).toMatch(/expect: .*\$title/);
});
