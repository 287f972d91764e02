// Searching: filters, relations, what is hidden or inert, what is inferred, and what a miss or a tie says.
import { beforeAll, describe, expect, test } from "vitest";
import { divRows, PANEL, SPACER, type Stage, startStage, table, VEIL } from "../support/stage.ts";

let stage: Stage;
beforeAll(async () => {
  stage = await startStage();
});

const buttons = (...names: string[]) => names.map((name) => `<button>${name}</button>`).join(" ");
const at = (left: number, top: number, html: string) =>
  `<div style="position:absolute;left:${left}px;top:${top}px">${html}</div>`;

describe("filters", () => {
  test("like ranks by the ladder, best first", async () => {
    await stage.show(
      buttons(
        "Tokens create",
        "Recreate token",
        "Please create token",
        "Create token now",
        "Create Token",
        "Crate tokn",
        "Help",
      ),
    );
    const refs = await stage.search({ role: "button", like: "create token" });
    expect(refs.map(({ text, score }) => `${score} ${text}`)).toEqual([
      "1 Create Token",
      "0.9 Create token now",
      "0.8 Please create token",
      "0.7 Recreate token",
      "0.45 Tokens create",
      "0.24 Crate tokn",
    ]);
  });

  test("being disabled or out of view costs score", async () => {
    await stage.show(`<button disabled>Save</button>${SPACER}<button>Save</button>`);
    const refs = await stage.search({ like: "save", in_view: false });
    expect(refs).toMatchObject([
      { score: 0.95, offscreen: true },
      { score: 0.85, disabled: true },
    ]);
  });

  test("text_exact keeps case, and ignores spacing and the form of accents", async () => {
    await stage.show(buttons("Cafe\u0301 \n&nbsp;menu", "café menu", "Café menu 2", "Сохранить", "저장"));
    expect(await stage.names({ text_exact: "Café  menu" })).toEqual(["Café menu"]);
    expect(await stage.names({ role: "button", text_exact: "저장".normalize("NFD") })).toEqual(["저장"]);
    expect(await stage.names({ like: "сохранить" })).toEqual(["Сохранить"]);
  });

  test("a large page gives the same answers as a small one", async () => {
    const filler = '<p><a href="#">other</a></p>'.repeat(1600);
    const links = `<a href=# aria-label=Pump>x1</a> <a href=#><img alt=Pump width=9 height=9></a> <a href=# title=Pump>&#xe001;</a>
      <a href=#>Pu<b>mp</b><span hidden>s</span></a> <span role=link>Pump</span> <a href=#>Cafe\u0301</a> <a href=#>Fountain</a>`;
    await stage.show(links + filler);
    expect(await stage.names({ role: "link", text_exact: "Pump" })).toHaveLength(5);
    expect(await stage.names({ role: "link", like: "café" })).toEqual(["Café"]);
    expect(await stage.names({ role: "link", like: "fountian" })).toEqual(["Fountain"]);
  });

  describe.each([10, 100, 600])("among %i others", (count) => {
    const others = `<style>.icon { display: inline-block; width: 20px; height: 20px } .drawn::before { content: "Settings" }
      </style>${'<a href="#">other</a> '.repeat(count)}`;
    const icon = (attributes: string, inside = "<span hidden>Open menu</span>") =>
      `<a href=#icon ${attributes}>${inside}</a>`;
    const TOOLTIP = "class=icon data-tooltip=Settings";
    const SQUEEZED = "position:absolute;width:1px;height:1px;overflow:hidden";
    const putOff = (html: string) => `${SPACER.repeat(3)}<div style="content-visibility:auto">${html}</div>`;

    test.each([
      ["its tooltip", icon(TOOLTIP)],
      ["what a style sheet draws", icon('class="icon drawn"')],
      ["its tooltip, over invisible text", icon(TOOLTIP, '<b style="visibility:hidden"><i>Open menu</i></b>')],
      ["its tooltip, over text for nobody", icon(TOOLTIP, `<b aria-hidden=true style="${SQUEEZED}"><i>Open</i></b>`)],
      ["its tooltip, in a section that is not drawn yet", putOff(icon(TOOLTIP))],
    ])("a link that is named by %s is found, and ties with a twin", async (_, html) => {
      await stage.show(others + html);
      expect(await stage.read('link"Settings"', "text")).not.toBe("not_found");
      await stage.show(`<a href=#text>Settings</a>${others}${html}`);
      expect(await stage.read('link"Settings"')).toBe("ambiguous");
      expect(await stage.names({ role: "link", like: "settings" })).toEqual(["Settings", "Settings"]);
    });

    test("a link becomes a twin when a style hides its text", async () => {
      await stage.show(`<a href=#text>Settings</a>${others}${icon(TOOLTIP, "<span id=words>Open menu</span>")}`);
      expect(await stage.read('link"Settings"')).toBe('link"Settings"');
      await stage.inPage('document.styleSheets[0].insertRule("#words { display: none }")');
      expect(await stage.read('link"Settings"')).toBe("ambiguous");
    });

    test("a link answers to the case in which it is drawn", async () => {
      const link = (transform: string, text: string) => `<a href=# style="text-transform:${transform}">${text}</a> `;
      await stage.show(link("uppercase", "Pricing") + link("uppercase", "Größe") + link("capitalize", "éco") + others);
      for (const [drawn, name] of Object.entries({ PRICING: "Pricing", GRÖSSE: "Größe", Éco: "éco" })) {
        expect(await stage.read(`link"${drawn}"`)).toBe(`link"${name}"`);
      }
    });
  });

  test("role takes a list, and covers the kinds that a person does not tell apart", async () => {
    await stage.show(
      "<a href=#>A</a><button>B</button><input type=search aria-label=C><input type=number aria-label=D>",
    );
    expect(await stage.names({ role: ["link", "button"] })).toEqual(["A", "B"]);
    expect(await stage.names({ role: "textbox" })).toEqual(["C", "D"]);
    expect(await stage.shown('search({ role: "buton" })')).toMatch(/"buton" is not a role; the roles are alert, /);
  });

  test("attr and state narrow a search", async () => {
    await stage.show(`<button data-testid=go>A</button><button disabled>B</button><fieldset disabled><button>C</button></fieldset>
      <div aria-disabled=true><button>D</button></div><input type=checkbox checked aria-label=E><input type=checkbox aria-label=F>`);
    expect(await stage.names({ attr: { "data-testid": "go" } })).toEqual(["A"]);
    expect(await stage.names({ role: "button", state: { enabled: false } })).toEqual(["B", "C", "D"]);
    expect(await stage.names({ role: "checkbox", state: { checked: false } })).toEqual(["F"]);
    expect(await stage.shown("search({ state: { ticked: true } })")).toContain(
      "any of enabled, visible, disabled, checked",
    );
  });

  test("search keeps to the window and counts the rest, while one ranks the whole page", async () => {
    await stage.show(`${buttons("Delete")}${SPACER}${buttons("Delete", "Delete")}`);
    expect(await stage.omitted({ like: "delete" })).toEqual({
      offscreen: 2,
      inert: 0,
      nonInteractive: 0,
      overLimit: 0,
    });
    expect(await stage.omitted({ like: "delete", in_view: false, limit: 1 })).toMatchObject({ overLimit: 2 });
    expect(await stage.one({ like: "delete" })).toBe("ambiguous");
    expect(await stage.one({ like: "delete", in_view: true })).toBe('button"Delete"[0]');
  });

  test("what was left out is printed, even when nothing was found", async () => {
    await stage.show(`<p>Billing</p>${SPACER}${buttons("Save")}`);
    expect(await stage.shown('search({ like: "save" })')).toBe("no matches\nomitted: 1 offscreen (in_view: false)");
    expect(await stage.shown('search({ role: "link", like: "billing" })')).toContain('1 nonInteractive (role: "text")');
    expect(await stage.shown('search({ like: "billing" })')).toBe('1.00 text"Billing" UID\nomitted: nothing');
  });

  test("margin sets how clear the winner must be", async () => {
    await stage.show(buttons("Create", "Create team", "Quickly create"));
    expect(await stage.one({ like: "create" })).toBe("ambiguous");
    expect(await stage.one({ like: "create", margin: 0.1 })).toBe('button"Create"');
    expect(await stage.one({ like: "create", margin: 0 })).toBe('button"Create"');
    expect(await stage.one({ like: "create team", margin: 1 })).toBe("ambiguous");
  });

  test.each([
    ["subscribe", "Unsubscribe"],
    ["build-12", "build-120"],
    ["delete token", "Delete account"],
    ["prod-key", "prod-key-old"],
  ])("%j never chooses %j, unless the margin is 0", async (like, name) => {
    await stage.show(buttons(name));
    const { code, message } = await stage.errorOf(`api.one({ like: "${like}" })`);
    expect(code).toBe("not_found");
    expect(message).toContain("The name must contain each word of `like` in full.");
    expect(message).toContain(`button"${name}"`);
    expect(await stage.one({ like, margin: 0 })).toBe(`button"${name}"`);
  });

  test("with no role, a control wins, and failing that the innermost text", async () => {
    await stage.show("<h2>Export</h2><button>Export</button><div><div><span>Import</span> <i>beta</i></div></div>");
    expect(await stage.one({ like: "export" })).toBe('button"Export"');
    expect(await stage.one({ like: "import" })).toBe('text"Import"');
    expect(await stage.one({ like: "import beta" })).toBe('text"Import beta"');
  });
});

describe("relations", () => {
  const compass = [
    at(300, 200, "<span>Centre:</span>"),
    at(100, 198, buttons("West")),
    at(400, 198, buttons("East")),
    at(600, 198, buttons("Far east")),
    at(300, 100, buttons("North")),
    at(300, 300, buttons("South")),
    at(900, 600, buttons("Corner")),
  ].join("");

  test.each([
    ["left_of", ["West"]],
    ["right_of", ["East", "Far east"]],
    ["above", ["North"]],
    ["below", ["South"]],
    ["near", ["East", "West", "Far east", "North", "South"]],
  ])("%s needs overlap on the other axis, and ranks by distance", async (relation, names) => {
    await stage.show(compass);
    const found = await stage.names({ role: "button", [relation]: "centre" });
    expect(found.toSorted()).toEqual(names.toSorted());
    expect(found[0]).toBe(names[0]);
  });

  test("an anchor may be a Ref, a uid, a path or a label", async () => {
    await stage.show(compass);
    const [west] = await stage.search({ text_exact: "East" });
    for (const anchor of [west, west.uid, west.path, "east"]) {
      expect(await stage.one({ role: "button", right_of: anchor })).toBe('button"Far east"');
    }
  });

  test.each([
    ["right_of", "<label>Name <input></label> <label>Team <input></label>"],
    ["right_of", "<label><b>Name</b>: <input> *</label><input aria-label=Team>"],
    ["right_of", "<div>Name <input aria-label=Name></div><div>Team <input></div>"],
    ["left_of", "<input aria-label=Team> <label><input> Name</label>"],
    ["below", "<label style=display:grid>Name <input></label><label style=display:grid>Team <input></label>"],
    ["below", "<label style=display:grid>Name <input></label><input aria-label=Team>"],
    ["near", "<label>Name <input></label><input aria-label=Team>"],
  ])("%s a label that wraps its field is that field: %s", async (relation, html) => {
    await stage.show(html);
    for (const anchor of ["Name", 'text"Name"']) {
      expect(await stage.one({ role: "textbox", [relation]: anchor })).toMatch(/^textbox"Name/);
    }
  });

  test("a label that wraps a dropdown is an anchor for it", async () => {
    await stage.show(
      "<label>Plan <select><option>Free</select></label> <label>Term <select><option>Year</select></label>",
    );
    expect(await stage.one({ role: "combobox", right_of: "Plan" })).toBe('combobox"Plan"');
  });

  test("two that are equally near are a tie", async () => {
    await stage.show(`<p style="width:400px">Danger</p>${buttons("One", "Two")}`);
    expect(await stage.one({ role: "button", below: "Danger" })).toBe("ambiguous");
  });

  test("in_row takes the row of a whole label, declared or not", async () => {
    for (const rows of [
      table(["prod-key-old", "Ann", buttons("Delete")], ["prod-key", "Bob", buttons("Delete")]),
      divRows(["prod-key-old", "prod-key"]),
    ]) {
      await stage.show(rows);
      expect(await stage.one({ like: "delete", in_row: "prod-key" })).toBe('row"prod-key"/button"Delete"');
      expect(await stage.one({ like: "delete", in_row: "prod" })).toBe("not_found");
    }
    await stage.show(table(["1", "Ann", buttons("Delete")], ["2", "Bob", buttons("Delete")]));
    expect(await stage.one({ like: "delete", in_row: "Bob" })).toBe('row"2"/button"Delete"');
  });

  test.each([
    [
      "a flat grid",
      (rows) => `<div style="display:grid;grid-template-columns:1fr 1fr">${rows("<div>@</div><div>#</div>")}</div>`,
    ],
    ["a list of terms", (rows) => `<dl>${rows("<dt>@<dd>#")}</dl>`],
    ["paragraphs", (rows) => rows("<p>@ #</p>")],
    ["small forms", (rows) => rows("<form><b>@</b> #</form>")],
  ])("in_row finds the rows of %s", async (_, page) => {
    const fill = (row) =>
      ["one", "two", "three"].map((name, at) => row.replace("@", name).replace("#", buttons(`Drop ${at}`)));
    await stage.show(page((row) => fill(row).join("")));
    expect(await stage.names({ role: "button", in_row: "two" })).toEqual(["Drop 1"]);
  });

  test("in_section runs from a heading to the next of its rank", async () => {
    await stage.show(
      `<h2>Profile</h2>${buttons("A")}<h3>Picture</h3><div>${buttons("B")}</div><h2>Danger</h2>${buttons("C")}`,
    );
    expect(await stage.names({ role: "button", in_section: "Profile" })).toEqual(["A", "B"]);
    expect(await stage.names({ role: "button", in_section: 'heading"Picture"' })).toEqual(["B"]);
    expect(await stage.names({ role: "button", under: "Danger" })).toEqual(["C"]);
  });

  test("an anchor that is ambiguous or missing is an error, never a wider search", async () => {
    await stage.show(
      `<form aria-label=A><span>Name</span><input></form><form aria-label=B><span>Name</span><input></form>`,
    );
    expect(await stage.shown('search({ role: "textbox", right_of: "Name" })')).toBe(
      `Ambiguous: right_of: "Name" matches 2 elements. Use one of their paths as the anchor.
  1.00 form"A"/text"Name"
  1.00 form"B"/text"Name"`,
    );
    expect(await stage.one({ role: "textbox", under: "form" })).toBe("ambiguous");
    expect(await stage.shown(`search({ under: 'form"C"' })`)).toContain(
      'NotFound: under: form"C" matches nothing, so the search was not run.',
    );
    expect(await stage.one({ role: "textbox", under: 'form"B"' })).toBe('form"B"/textbox"Name"');
  });
});

describe("what is hidden", () => {
  test.each([
    ["not rendered", "<div hidden>@</div>"],
    ["invisible", '<div style="visibility:hidden">@</div>'],
    ["in closed details", "<details><summary>More</summary>@</details>"],
    ["in a closed dialog", "<dialog>@</dialog>"],
    ["in a modal that has faded out", `<div role=dialog style="${PANEL};opacity:0">@</div>`],
    ["beyond all scrolling", '<div style="position:absolute;left:-9999px">@</div>'],
    ["in a drawer that has slid away", '<div style="position:fixed;left:100%">@</div>'],
    ["in a collapsed box", '<div style="height:0;overflow:hidden">@</div>'],
  ])("what is %s is no candidate, and the miss says so", async (_, wrapper) => {
    await stage.show(wrapper.replace("@", buttons("Save")));
    expect(await stage.names({ like: "save", include_inert: true })).toEqual([]);
    expect(await stage.shown(`read('button"Save"')`)).toContain("It fits 1 hidden element");
  });

  test.each([
    ["transparent", '<input type=checkbox aria-label=Agree style="opacity:0">'],
    ["clipped", '<label><input type=checkbox style="position:absolute;width:1px;clip:rect(0,0,0,0)">Agree</label>'],
    ["drawn by its label alone", '<label><input type=checkbox style="display:none">Agree</label>'],
    [
      "scrolled out of its box",
      `<div style="height:50px;overflow:auto">${SPACER}<input type=checkbox title=Agree></div>`,
    ],
  ])("a control that is %s is not hidden", async (_, html) => {
    await stage.show(html);
    expect(await stage.one({ role: "checkbox" })).toBe('checkbox"Agree"');
  });

  test.each([
    ["checkbox", "type=checkbox"],
    ["switch", "type=checkbox role=switch"],
    ["switch", "type=checkbox"],
    ["radio", "type=radio"],
  ])("a %s that keeps an unseen <input %s> is one control", async (role, attributes) => {
    await stage.show(`<x-tick role=${role} aria-checked=false><template shadowrootmode=open>
      <label><input ${attributes} hidden><slot></slot></label></template>Agree</x-tick>`);
    expect(await stage.shown("snapshot()")).toBe(`${role}"Agree" UID [unchecked]\nomitted: nothing`);
    expect(await stage.read(`${role}"Agree"`)).toBe(`${role}"Agree"`);
  });

  test("a switch with no name of its own is found by the label of its unseen input", async () => {
    await stage.show(`<label for=x>Alerts</label><div role=switch aria-checked=false style="width:40px;height:20px">
      <input id=x type=checkbox hidden></div>`);
    expect(await stage.read('checkbox"Alerts"')).toBe('checkbox"Alerts"');
  });

  test("a twin in a section that is not drawn yet is seen at the first look", async () => {
    const twin = '<a href=#twin data-tooltip=Save style="padding:9px"><i></i></a>';
    await stage.show(`<a href=#>Save</a>${SPACER.repeat(3)}<div style="content-visibility:auto">${twin}</div>`);
    await stage.inPage("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
    expect(await stage.read('link"Save"')).toBe("ambiguous");
  });

  test("an unseen checkbox in a card that is a radio is a control of its own", async () => {
    await stage.show("<div role=radio aria-checked=true>Post <label><input type=checkbox hidden>Wrap</label></div>");
    expect(await stage.names({ role: "checkbox" })).toEqual(["Wrap"]);
  });
});

describe("inertness", () => {
  const page = `<h1>Keys</h1>${buttons("Create", "Help")}`;
  const content = `<h2>New key</h2>${buttons("Create")}`;

  test.each([
    ["native", `<dialog>${content}</dialog>`],
    ["aria-modal", `<div role=dialog aria-modal=true style="${PANEL}">${content}</div>`],
    ["role-less, on a veil", `<div style="${VEIL}"><div style="${PANEL}">${content}</div></div>`],
    [
      "beneath a toast",
      `<div style="${VEIL}"></div><div style="${PANEL}">${content}</div><p role=alert style="position:fixed;top:0">Saved`,
    ],
    ["role-less, beside a veil", `<div style="${VEIL}"></div><div style="${PANEL}">${content}</div>`],
  ])("a modal that is %s makes the page inert", async (_, modal) => {
    await stage.show(page + modal);
    await stage.inPage('document.querySelector("dialog")?.showModal()');
    expect(await stage.one({ like: "create" })).toBe('dialog"New key"/button"Create"');
    expect(await stage.omitted({ like: "create" })).toMatchObject({ inert: 1 });
    expect(await stage.names({ like: "create", include_inert: true })).toHaveLength(2);
    expect((await stage.errorOf('api.one({ like: "help" })')).message).toBe(
      'find({like: "help"}) is behind dialog"New key". Finish with that or close it first.\n  1.00 button"Help"',
    );
    expect(await stage.read('button"Help"', "inert")).toBe(true);
  });

  test.each([
    ["a hidden aria-modal", `<div role=dialog aria-modal=true hidden>${content}</div>`],
    ["a banner at the foot", `<div style="position:fixed;bottom:0;width:100%">${content}</div>`],
    ["a backdrop beneath the page", `<div style="${VEIL};z-index:-1"></div>`],
    ["a layer that lets the pointer through", `<div style="${VEIL};pointer-events:none"></div>`],
  ])("%s blocks nothing", async (_, layer) => {
    await stage.show(page + layer);
    expect(await stage.one({ like: "help" })).toBe('button"Help"');
  });

  test.each([
    ["in a root of its own", "1", "", "covered"],
    ["in the root that the page is slotted into", "1", "<slot></slot>", "covered"],
    ["behind what is slotted beside it", "-1", "<slot></slot>", 'button"Help"'],
  ])("a layer %s is judged by where it is drawn", async (_, level, slot, outcome) => {
    const rooted = (inside: string, light: string) =>
      `<div><template shadowrootmode=closed>${inside}</template>${light}</div>`;
    const help = rooted("<button><slot></slot></button>", "Help");
    const layer = `<div style="${VEIL};z-index:${level}"></div>`;
    await stage.show(slot ? rooted(layer + slot, help) : help + rooted(layer, ""));
    expect(await stage.one({ role: "button" })).toBe(outcome);
  });

  test.each([
    ["has no level of its own", "position:absolute", "position:relative;z-index:9", ""],
    ["opens a popover", "position:absolute;z-index:1", "margin:0;left:35%", "popover=manual"],
  ])("a control above a veil does not clear a block that %s", async (_, block, raised, attribute) => {
    await stage.show(`<div style="${block}"><div style="${raised}" ${attribute}>${buttons("Close")}</div>
      ${buttons("Help")}</div><div style="${VEIL};z-index:5"></div>`);
    await stage.inPage('document.querySelector("[popover]")?.showPopover()');
    expect(await stage.read('button"Help"', "inert")).toBe(true);
  });

  test("only the top modal is live, with the popups that it owns", async () => {
    await stage.show(`${page}<div style="${VEIL}"><div style="${PANEL}">${content}</div></div>
      <div style="${VEIL}"><div style="${PANEL}"><h2>Sure?</h2><button aria-controls=list>Why</button></div></div>
      <ul id=list role=listbox style="position:fixed;top:80%"><li role=option>Leaked</ul>`);
    expect(await stage.names({})).toEqual(["Why", "", "Leaked"]);
  });

  test("a drawer that blocks the page answers to dialog, and an app over its loading screen does not", async () => {
    await stage.show(`${page}<div style="${VEIL}"></div><aside style="${PANEL}">${content}</aside>`);
    expect(await stage.read('dialog"New key"/button')).toBe('complementary"New key"/button"Create"');
    await stage.show(`<p>Loading</p><div style="${VEIL}"><nav><a href=#>Home</a></nav><main>${page}</main></div>`);
    expect(await stage.one({ like: "help" })).toBe('main/button"Help"');
  });

  test("what is under the inert attribute is covered", async () => {
    await stage.show(`<div inert>${buttons("Save")}</div>`);
    expect(await stage.shown('one({ like: "save" })')).toContain("is in a part of the page that is inert.");
  });
});

describe("inferred structure", () => {
  test.each([
    ["its label", "<table><tr aria-label=Label><th>Header<td>Cell</table>", "Label"],
    ["its row header", "<table><tr><td>Cell<th scope=row>Header</table>", "Header"],
    ["its first cell with text", table(["<input type=checkbox>", "★", "Cell", "Next"]), "Cell"],
    ["its first line", "<ul><li><div>First</div><div>Second</div></ul>", "First"],
    ["its text without the controls", "<ul><li>First <button>Edit</button></ul>", "First"],
    ["its text without a badge", '<ul><li>First<b style="display:inline-block">new</b></ul>', "First"],
  ])("a row is named by %s", async (_, html, name) => {
    await stage.show(html);
    expect(await stage.names({ role: ["row", "listitem"] })).toEqual([name]);
  });

  test("repeated role-less siblings are rows; form lines and toolbars are not", async () => {
    const line = (name) => `<div class=line><label>${name}</label><input></div>`;
    const bar = `<div class=bar>${buttons("Cut", "Copy")}</div>`;
    await stage.show(`${divRows(["a1", "b2"])}<form>${line("Name")}${line("Email")}</form><div>${bar}${bar}</div>`);
    expect(await stage.names({ role: "row" })).toEqual(["a1", "b2"]);
  });

  test("a group of labelled choices is no row, but a title with choices beside it is", async () => {
    const choices = "<label><input type=radio>On</label><label><input type=radio>Off</label>";
    const lines = (title) => ["a1", "b2"].map((name) => `<div class=line>${title(name)}${choices}</div>`).join("");
    await stage.show(`<div>${lines(() => "")}</div><div>${lines((name) => `<label>${name}</label>`)}</div>`);
    expect(await stage.names({ role: "row" })).toEqual(["a1", "b2"]);
  });

  test("a block of form lines is no row, so its first label names no other field", async () => {
    const block = `<div class=block>${divRows(["Host", "Port"], "<input>")}</div>`;
    await stage.show(block + block);
    expect(await stage.names({ role: "row" })).toEqual([]);
  });

  test("a list that is down to one entry still has that row", async () => {
    await stage.show(divRows(["last"]));
    expect(await stage.read('row"last"/button"Delete"', "text")).toBe("Delete");
    expect(await stage.read('row"other"/button"Delete"')).toBe("not_found");
  });

  test("a block that a heading opens is a region, and a form or table takes the heading above it", async () => {
    await stage.show(`<h1>Settings</h1><div><div><h2>Profile <button>Edit</button></h2></div><p>${buttons("Save")}</div>
      <h2>Mail</h2><form>${buttons("Save")}</form><h2>Keys</h2>${table([buttons("Save")])}`);
    expect(await stage.paths({ text_exact: "Save" })).toEqual([
      'region"Profile"/button"Save"',
      'form"Mail"/button"Save"',
      'table"Keys"/button"Save"',
    ]);
    expect(await stage.read('section"Profile"/button"Edit"', "text")).toBe("Edit");
  });

  test("a section takes its own heading, and not that of one card among several", async () => {
    const card = (name) => `<div><h2>${name}</h2><p>Text</p></div>`;
    await stage.show(`<section><h2>Own</h2><p>Text</p></section><section>${card("One")}${card("Two")}</section>`);
    expect(await stage.paths({ role: "region", text_exact: "Own" })).toEqual(['region"Own"']);
    expect(await stage.paths({ role: "region", under: "region[1]" })).not.toContain("region");
    expect((await stage.search({ role: "region" }))[1].text).toBe("");
  });

  test.each([
    ["a label, without its marks", "<label>Full name * : <input></label>", 'textbox"Full name"'],
    ["a placeholder", '<input placeholder="Search…">', 'textbox"Search…"'],
    ["the text before it", "<div><span>Owner:</span><div><input></div></div>", 'textbox"Owner"'],
    ["the cell before it", table(["Port", "<input>"]), 'textbox"Port"'],
    ["the text after a box", "<div><input type=checkbox> Remember me</div>", 'checkbox"Remember me"'],
    ["nothing that another field owns", "<label for=a>A</label><input id=a type=radio><input>", "textbox"],
    ["its label, as a password", "<label>Key <input type=password></label>", 'textbox"Key"'],
    ["its label, as a date", "<label>Due <input type=date></label>", 'textbox"Due"'],
    ["its label, as an editor", "<div contenteditable aria-label=Notes><p>Hi</div>", 'textbox"Notes"'],
    ["its label, as a file input", "<label>Avatar <input type=file></label>", 'button"Avatar"'],
    ["its text, as a summary", "<details><summary>More</summary></details>", 'button"More"'],
    ["a tooltip", '<button data-tooltip="Copy"><svg width=9 height=9></svg></button>', 'button"Copy"'],
    [
      "a tooltip, when its text is hidden",
      "<button data-title=Copy>&#xe001;<b hidden>Other</b></button>",
      'button"Copy"',
    ],
    ["its picture's title", "<button><svg width=9 height=9><title>Close</title></svg></button>", 'button"Close"'],
    ["its icon's class", '<button><i class="px-2 fa-solid fa-trash-can"></i></button>', 'button"trash can icon"'],
    ["its icon's symbol", '<button><svg width=9 height=9><use href="#icon-pen"/></svg></button>', 'button"pen icon"'],
    ["no utility class", '<button><svg width=9 height=9 class="text-sm text-red h-4"></svg></button>', "button"],
    ["text that a style sheet draws", '<style>a::after{content:"Next"}</style><a href=#></a>', 'link"Next"'],
    ["its parts, spaced as drawn", "<button><b>Sa</b>ve <i>all </i>now<div>3</div></button>", 'button"Save all now 3"'],
    ["its text, as a div with a pointer", '<div style="cursor:pointer"><b>Open</b></div>', 'clickable"Open"'],
  ])("a control is named by %s", async (_, html, path) => {
    await stage.show(html);
    expect(await stage.paths({})).toContain(path);
    expect(await stage.read(path)).toBe(path);
  });

  test("a field answers to its label with its marks, and to its placeholder", async () => {
    await stage.show('<label>Name: * <input placeholder="Your name"></label>');
    for (const name of ["Name", "Name: *", "Your name"])
      expect(await stage.read(`textbox"${name}"`)).toBe('textbox"Name"');
  });

  test("opening a dropdown changes neither its name nor its value", async () => {
    const menu = '<div style="position:absolute"><p>bug<p>question</div>';
    await stage.show(`<div role=combobox>Labels${menu}</div>`);
    expect(await stage.read('combobox"Labels"', "value")).toBe("Labels");
  });

  test("a card that repeats is a row, and answers to section too", async () => {
    await stage.show(
      ["Basic", "Pro"].map((name) => `<div class=card><h3>${name}</h3>${buttons("Buy")}</div>`).join(""),
    );
    expect(await stage.read('section"Pro"/button')).toBe('row"Pro"/button"Buy"');
  });

  test("fields that are named after a form's own properties break nothing", async () => {
    const fields = ["role", "id", "title", "name", "children", "localName"].map((name) => `<input name=${name}>`);
    await stage.show(`<form role=search>${fields.join("")}${buttons("Go")}</form>`);
    expect(await stage.read("search/button", "text")).toBe("Go");
    expect(await stage.shown("outline()")).toContain('button"Go"');
  });

  test("a control answers to its text in the case in which it is drawn", async () => {
    await stage.show('<button style="text-transform:uppercase">Save all</button>');
    expect(await stage.read('button"SAVE ALL"')).toBe('button"Save all"');
  });

  test("a name never holds a field's value", async () => {
    await stage.show(table(["Key <input value=hunter2>"]));
    expect(await stage.names({ role: ["cell", "row"] })).toEqual(["Key", "Key"]);
  });
});

describe("misses and ties", () => {
  const keys = divRows(["prod-key-old", "prod-key", "ci"]);

  test("a tie lists paths that tell the candidates apart by name", async () => {
    await stage.show(keys);
    expect(await stage.shown(`read('button"Delete"')`)).toBe(
      `Ambiguous: button"Delete" matches 3 elements. Use one of their paths, or narrow it with under or in_row.
  1.00 row"prod-key-old"/button"Delete"
  1.00 row"prod-key"/button"Delete"
  1.00 row"ci"/button"Delete"`,
    );
  });

  test("a large tie gives its size, and twins come with the text around them", async () => {
    await stage.show(table(...Array.from({ length: 30 }, (_, day) => ["backup", `day ${day}`, buttons("Restore")])));
    const lines = (await stage.shown(`read('button"Restore"')`)).split("\n");
    expect(lines[0]).toContain("matches 30 elements (8 are listed)");
    expect(lines[2]).toBe('  1.00 row"backup"[1]/button"Restore" in "backup day 1 Restore"');
  });

  test("twins are told apart by the fields beside them, but never by a password", async () => {
    const row = (key) => `<div><input value=${key}><input type=password value=tiny1>${buttons("Drop")}</div>`;
    await stage.show(row("HOST") + row("PORT"));
    const text = await stage.shown(`read('button"Drop"')`);
    expect(text).toContain('button"Drop"[1] in "PORT');
    expect(text).not.toContain("tiny1");
  });

  test("a miss names the segment at fault, and lists the nearest things", async () => {
    await stage.show(keys);
    const lines = (await stage.shown(`read('row"prod-kye"/button"Delete"')`)).split("\n");
    expect(lines[0]).toBe(
      'NotFound: Nothing matches row"prod-kye"/button"Delete". There is no row"prod-kye". The nearest things that exist are listed.',
    );
    expect(lines[1]).toContain('row"prod-key"/button"Delete"');
    expect(await stage.shown('read("row[3]")')).toContain("The index in row[3] is past the 3 elements that fit");
  });

  test("a miss offers the same name under another role, and a row by its other cells", async () => {
    await stage.show(`<a href=#>Cancel</a>${table(["1", "Ann", buttons("Edit")], ["2", "Bob", buttons("Edit")])}`);
    expect((await stage.shown(`read('button"Cancel"')`)).split("\n")[1]).toContain('link"Cancel"');
    expect((await stage.shown(`read('row"Bob"/button"Edit"')`)).split("\n")[1]).toContain('row"2"/button"Edit"');
  });

  test("a miss with nothing near points to the outline, and carries its candidates as data", async () => {
    await stage.show(keys);
    expect(await stage.shown('read("slider")')).toContain("See what is there with api.outline().");
    const count = await stage.run(`return api.one({ like: "delete" }).catch((error) => error.candidates.length)`);
    expect(count).toBe(3);
  });

  test("a bare string is never text, and a malformed path points at its fault", async () => {
    expect(await stage.shown('read("Sign in")')).toContain('api.find({like: "Sign in"})');
    expect(await stage.shown(`read('row"a"button')`)).toContain('expected "/" or the end.\nrow"a"button\n      ^');
  });
});
