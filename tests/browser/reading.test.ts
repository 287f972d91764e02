// What the reading verbs give, and how it is printed.
import { encode } from "gpt-tokenizer";
import { beforeAll, describe, expect, test } from "vitest";
import { divRows, PANEL, SPACER, type Stage, startStage, table, VEIL } from "../support/stage.ts";

let stage: Stage;
beforeAll(async () => {
  stage = await startStage();
});

const numbered = (count: number, make: (at: number) => string) => Array.from({ length: count }, (_, at) => make(at));
const MODAL = `<div style="${VEIL}"><div style="${PANEL}"><h2>Sure?</h2><button>Yes</button></div></div>`;

describe("outline", () => {
  /** Without its first line, the title and address. */
  const outline = async (options = "") => (await stage.shown(`outline(${options})`)).replace(/^.*\n?/, "");

  test("it folds repetition, and says what the rows hold", async () => {
    const menu = "<nav><ul><li><a href=#>Home</a><li><a href=#>Keys <b>3</b></a></ul></nav>";
    await stage.show(
      `${menu}<main><h1>Keys</h1><button>New</button>${divRows(numbered(300, (at) => `key-${at}`))}</main>${menu}`,
    );
    expect(await stage.shown("outline()")).toMatch(/^Stage http:\/\/127.0.0.1:\d+\/stage.html/);
    expect(await outline()).toBe(`navigation
 link: Home, Keys 3
main
 heading"Keys"
 button"New"
 row ×300: key-0, key-1, key-2, key-3, key-4, … (with button"Delete")`);
  });

  test("a name that it cut short works as a target, unless it fits two", async () => {
    const label = "Initialize this repository with a licence, an ignore file and a";
    await stage.show(`<button>${label} README</button>`);
    const cut = await outline();
    expect(cut).toMatch(/…"$/);
    expect(await stage.read(cut, "text")).toBe(`${label} README`);
    await stage.show(`<button>${label} README</button><button>${label} changelog</button>`);
    expect(await stage.read(cut)).toBe("ambiguous");
  });

  test("an error message with no role comes first", async () => {
    await stage.show(`<button class="btn-danger">Save</button><p class="error-message" hidden>Too long</p>
      <div class="flash flash-error"><p class="error-message">Too short</p></div>`);
    expect(await outline()).toBe('text"Too short" (styled as an error)\nbutton"Save"');
  });

  test("it shows the fields that only some rows have, in a group or behind many buttons", async () => {
    const radios = (...names) => names.map((name) => `<label><input type=radio> ${name}</label>`).join("");
    const plan = `<div role=radiogroup>${radios("Free", "Team")}</div>`;
    await stage.show(table(["Name", "<input title=Nickname>"], ["Plan", plan], ["Mail", "<input title=Address>"]));
    expect(await outline()).toContain('(some with textbox"Nickname", radio"Free", radio"Team", textbox"Address")');
    const buttons = numbered(6, (at) => `<button>Do ${at}</button>`).join("");
    await stage.show(table(["Tea", buttons + radios("Pick Tea")], ["Milk", buttons + radios("Pick Milk")]));
    expect(await outline()).toContain('(with button"Do 0", button"Do 1", button"Do 2", radio, …)');
  });

  test("a radio for which only its label is drawn is listed, here and in a snapshot", async () => {
    await stage.show("<label><input type=radio hidden>Free</label> <label hidden><input type=radio>Team</label>");
    expect(await outline()).toBe('radio"Free"');
    expect(await stage.shown("snapshot()")).toBe('radio"Free" UID [unchecked]\nomitted: nothing');
  });

  test.each([
    ["is empty", "<div id=root></div>"],
    ["only says that it is loading", "<main><p>One moment</p></main>"],
    ["has a title and a progress bar", "<h1>Acme</h1><progress></progress>"],
    [
      "has a title and a spinner",
      '<style>@keyframes s{to{rotate:1turn}}</style><h1>Acme</h1><p style="animation:s 1s infinite">o',
    ],
    ["is behind a splash screen", `<button>Go</button><div style="${VEIL}">Starting</div>`],
  ])("it advises waiting for a page that %s", async (_, html) => {
    await stage.show(html);
    expect(await outline()).toContain("[no controls: if it is still loading, use api.wait_for(target)");
  });

  test("it does not advise waiting for a page with a control, or for prose", async () => {
    for (const html of ["<progress></progress><button>Cancel</button>", "<h1>Terms</h1><p>Be kind."]) {
      await stage.show(html);
      expect(await outline()).not.toContain("loading");
    }
  });

  test("a table of contents is told by its top level", async () => {
    const items = (make) => `<ul>${numbered(10, (at) => `<li><a href=#>${make(at)}`).join("")}</ul>`;
    await stage.show(items((at) => `Chapter ${at}</a>${items((part) => `Part ${part}</a>`)}`));
    expect(await outline()).toMatch(/^link ×110: Chapter 0, Chapter 1, /);
  });

  test("a table gives its columns, and a row that is only numbered gives its next words", async () => {
    await stage.show("<h2>Users</h2><table><tr><th>ID<th>Name<tr><td>1<td>Ann<tr><td>2<td>Bob</table>");
    expect(await outline()).toBe('table"Users" (columns: ID, Name)\n row: 1 [Ann], 2 [Bob]');
  });

  test("a row that only lays a grid out is not taken for its titles", async () => {
    const titles = "<table role=presentation><tr role=row><th role=columnheader>Sun<th role=columnheader>Mon</table>";
    await stage.show(`<table role=grid><tr role=presentation><th role=presentation>${titles}
      <tr role=row><td role=gridcell>Gym<td role=gridcell>Work</table>`);
    expect(await outline()).toContain("grid (columns: Sun, Mon)");
  });

  test("depth limits the sections that are opened, and under starts at a section or a heading", async () => {
    const section = (name, inside = "") => `<section aria-label=${name}><button>In ${name}</button>${inside}</section>`;
    await stage.show(`${section("A", section("B") + section("C"))}${section("D")}<h2>E</h2><a href=#>F</a><h2>G</h2>`);
    expect(await outline("{ depth: 1 }")).toContain('region"A"\n button"In A"\n region: B, C\n');
    expect(await outline(`{ under: 'region"B"' }`)).toBe('region"B"\n button"In B"');
    expect(await outline(`{ under: 'heading"E"' }`)).toBe('heading"E"\nlink"F"');
    expect(await stage.thrownBy('api.outline({ under: "region" })')).toBe("Ambiguous");
  });

  test("it shows an open dialog alone, and a page that is only veiled whole", async () => {
    await stage.show(`<button>Delete</button>${MODAL}`);
    expect(await outline()).toBe('dialog"Sure?"\n button"Yes"\nomitted: 1 inert (behind the dialog)');
    await stage.show(`<button>Delete</button><div style="${VEIL}"></div>`);
    expect(await outline()).toBe('generic (a blank layer covers all of the following)\nbutton"Delete"');
  });

  test.each([
    [
      "many sections",
      (at) => `<section><h2>Part ${at}</h2><a href=#>Link ${at}</a><input title="Field ${at}"></section>`,
    ],
    ["many h1", (at) => `<h1>Chapter ${at} of a rather long book</h1><button>Read ${at}</button>`],
    [
      "random names",
      (at) => `<nav aria-label=n${at}><a href=#>${btoa(String(Math.sin(at))).replace(/.{5}/g, "$& ")}</a></nav>`,
    ],
    ["Chinese and emoji", (at) => `<h1>${"鬱龘🦆".repeat(9)}${at}</h1>`],
  ])("it stays within 500 tokens on a page of %s", async (_, part) => {
    await stage.show(numbered(200, part).join(""));
    const text = await stage.exec("return api.outline()");
    expect(encode(text).length).toBeLessThanOrEqual(500);
    expect(text).toMatch(/×\d+|omitted: \d+ overLimit \(narrow with under\)/);
  });
});

describe("an editor that keeps its text outside its field", () => {
  const editor = (
    drawn: string,
  ) => `<div style="position:relative;height:40px;overflow:hidden;font:14px/20px monospace">
    <textarea title=Code style="position:absolute;height:2px;opacity:0">a piece</textarea>${drawn}</div>`;
  const drawnAt = (line: number, left: number, html: string) =>
    `<div style="position:absolute;top:${20 * line}px;left:${left}px">${html}</div>`;
  const read = () => stage.run('return api.read("textbox")');

  test("it reads as the lines in view, in their order on screen, and says that they are no value", async () => {
    const code = [drawnAt(1, 30, "&nbsp;&nbsp;<b>go</b>()"), drawnAt(2, 30, "}"), drawnAt(0, 30, "if (a) {")];
    await stage.show(editor([...code, drawnAt(0, 0, "1"), drawnAt(1, 0, "2")].join("")));
    const reading = await read();
    expect(reading).toMatchObject({ name: "Code", text: "1 if (a) {\n2   go()" });
    expect(reading.partial).toMatch(/^no value: .* only the lines in view/);
    expect(reading.value).toBeUndefined();
  });

  test("a line that is pinned over another takes its place", async () => {
    const pinned = '<div style="position:absolute;top:0;width:100%;background:white">class A {</div>';
    await stage.show(editor(drawnAt(0, 0, "one()") + drawnAt(1, 0, "two()") + pinned));
    expect((await read()).text).toBe("class A {\ntwo()");
  });

  test("one that paints its text is not said to be empty", async () => {
    await stage.show(editor("<canvas></canvas>"));
    expect((await read()).partial).toContain("is empty or paints it");
  });
});

describe("snapshot", () => {
  test("it lists the controls under what holds them, with states and values, by uids that resolve", async () => {
    await stage.show(`<form aria-label=New><label>Name <input value=ci required></label><p>Prose
      <label><input type=checkbox> Admin</label><button disabled>Add</button></form>${divRows(["a1", "b2"])}`);
    expect(await stage.shown("snapshot()")).toBe(`form"New" UID
 textbox"Name" UID = "ci" [required]
 checkbox"Admin" UID [unchecked]
 button"Add" UID [disabled]
row"a1" UID
 button"Delete" UID
row"b2" UID
 button"Delete" UID
omitted: nothing`);
    const uid = await stage.run("return (await api.snapshot()).at(-1).uid");
    expect(await stage.read(uid)).toBe('row"b2"/button"Delete"');
  });

  test("role, under, in_view and limit narrow it, and it counts the rest", async () => {
    await stage.show(`<h2>Top</h2><a href=#>A</a><button>B</button>${SPACER}<h2>End</h2><button>C</button>`);
    expect(await stage.shown('snapshot({ role: "link" })')).toBe('link"A" UID\nomitted: nothing');
    expect(await stage.shown('snapshot({ role: "button", in_view: true })')).toBe(
      'button"B" UID\nomitted: 1 offscreen',
    );
    expect(await stage.shown(`snapshot({ under: 'heading"End"' })`)).toMatch(/^heading"End" UID\nbutton"C" UID\n/);
    expect(await stage.shown("snapshot({ limit: 1 })")).toContain("omitted: 4 overLimit");
  });

  test("a section that is not drawn yet is counted by its markup, and listed once it is in view", async () => {
    await stage.show(`<button>Top</button>${SPACER.repeat(3)}<div id=later style="content-visibility:auto">
      <div style="display:contents"><button>End</button><button hidden>Spare</button></div></div>${SPACER}`);
    expect(await stage.shown("snapshot({ in_view: true })")).toBe('button"Top" UID\nomitted: 2 offscreen');
    expect(await stage.shown("snapshot({ limit: 1 })")).toContain("omitted: 2 overLimit");
    expect(await stage.shown("snapshot()")).toBe('button"Top" UID\nbutton"End" UID\nomitted: nothing');
    await stage.inPage("scrollTo(0, later.offsetTop - 100)");
    expect(await stage.shown("snapshot({ in_view: true })")).toBe('button"End" UID\nomitted: 1 offscreen');
  });

  test("a row that takes a click is listed though it holds no control", async () => {
    await stage.show(`<style>tr{cursor:pointer}</style>${table(["a1", "x"])}`);
    expect(await stage.shown("snapshot()")).toContain('row"a1" UID');
  });
});

describe("digest", () => {
  test("what floats out of a box with no height is read, and what is clipped by it is not", async () => {
    const shut = (style, words) =>
      `<div style="height:0;overflow:hidden;${style}">folded<p style="position:absolute">${words}</p></div>`;
    await stage.show(shut("", "The app") + shut("position:relative", "clipped"));
    expect(await stage.shown("digest()")).toBe("The app");
  });

  test("a value that is only an icon is named, here and in a table", async () => {
    const icon = (name, more = "") => `<svg class="octicon-${name}" width=9 height=9 ${more}></svg>`;
    const off = icon("check", 'style="display:none"') + icon("x");
    await stage.show(`<dl><dt>SSH<dd>${off}</dl>${table(["Ann", icon("check")], ["Bob", off])}`);
    expect(await stage.shown("digest()")).toMatch(/^SSH\nx icon\n.*Ann \| check icon.*Bob \| x icon/s);
    expect(await stage.shown("table('table')")).toMatch(/Ann \| check icon\nBob \| x icon/);
  });

  test("joined to a string, it reads as it prints", async () => {
    await stage.show("<p>Hello</p>");
    expect(await stage.run('return "Page: " + await api.digest()')).toBe("Page: Hello");
  });
  test("it is Markdown of what is drawn", async () => {
    await stage.show(`<h2>Title</h2><p>Some <b>bold</b> and <a href="/a?token=abc&state=open">a link</a>.<p hidden>Hidden
      <ol start=3><li>One<ul><li>Inner</ul><li>Two</ol><pre>a\n  b</pre><table><tr><th>K<th>V<tr><td>a|b<td>1</table>
      <p><input aria-label=Name value=ci> <label><input type=checkbox checked>On</label> <button>Go</button></p>
      <x-box><template shadowrootmode=closed><p>Shadow <slot></slot></template>text</x-box>`);
    expect(await stage.shown("digest()")).toBe(
      [
        "## Title",
        "Some **bold** and [a link](/a?token=…&state=open).",
        "3. One\n   - Inner\n4. Two",
        "```\na\n  b\n```",
        "| K | V |\n| - | - |\n| a\\|b | 1 |",
        "[Name: ci] [x] On [Go]",
        "Shadow text",
      ].join("\n\n"),
    );
  });

  test("an open dialog comes first, and under a heading is its section", async () => {
    await stage.show(`<h2>A</h2>One<h2>B</h2>Two${MODAL}`);
    expect(await stage.shown("digest()")).toMatch(
      /^\(In front of the page:\)\n## Sure\?\s+\[Yes\]\s+\(Behind it:\)\s+## A/,
    );
    expect(await stage.shown(`digest({ under: 'heading"A"' })`)).toBe("## A\n\nOne");
  });

  test("its pages fit the display, and together lose and repeat nothing", async () => {
    const lines = numbered(900, (at) => `Línea ${at} 漢字`);
    await stage.show(lines.map((line) => `<div>${line}</div>`).join(""));
    expect(await stage.shown("digest()")).toMatch(/\[more at offset: \d+\]$/);
    const pages = [];
    for (let offset = 0; offset !== null;) {
      const page = await stage.run(`return api.digest({ offset: ${offset} })`);
      pages.push(page.text);
      offset = page.next_offset;
    }
    expect(pages.join("\n").split("\n")).toEqual(lines);
    expect(await stage.shown("digest({ offset: 999999 })")).toContain("offset 999999 is past the end");
  });

  test("an empty page says so", async () => {
    await stage.show("");
    expect(await stage.shown("digest()")).toBe("(no visible text)");
  });
});

describe("read", () => {
  test("it gives the whole text, a value, an address or the options", async () => {
    await stage.show(`<article aria-label=Post><p>${"word ".repeat(80)}<p>End</article><textarea title=Notes>a\nb</textarea>
      <a href="/x?id=1">Next</a><select title=Size><option>S<option selected>M</select>`);
    expect(await stage.read("article", "text")).toBe(`${"word ".repeat(80).trim()}\nEnd`);
    expect(await stage.read("textbox", "value")).toBe("a\nb");
    expect(await stage.shown('read("link")')).toBe(`link"Next" UID ${stage.origin}/x?id=1`);
    expect(await stage.shown('read("combobox")')).toBe('combobox"Size" UID = "M"\noptions: ["S","M"]');
    expect(await stage.run('return (await api.read(api.find({ like: "next" }))).role')).toBe("link");
  });

  test("no reading shows a password", async () => {
    await stage.show(table(["<input type=password title=Key value=tiny1>"]));
    for (const call of ['read("textbox")', "snapshot()", "digest()", 'table("table")']) {
      expect(await stage.shown(call), call).toMatch(/^(?!.*tiny1).*password/s);
    }
  });
});

describe("table", () => {
  const rows = (target: string) => stage.run(`return [...await api.table(${JSON.stringify(target)})]`);

  test("rows are objects by column, with spans, fields and pictures filled in", async () => {
    await stage.show(`<table><thead><tr><th rowspan=2>Name<th colspan=2>Use<tr><th>On<th>By</thead>
      <tr><td rowspan=2>ci<td><input type=checkbox checked><td><img alt=Ann width=9 height=9>
      <tr><td><input type=checkbox><td><input value=Bob><tr hidden><td>gone</table>`);
    expect(await rows("table")).toEqual([
      { Name: "ci", "Use On": "[x]", "Use By": "Ann" },
      { Name: "ci", "Use On": "[ ]", "Use By": "Bob" },
    ]);
    expect(await stage.shown('table("table")')).toBe("Name | Use On | Use By\nci | [x] | Ann\nci | [ ] | Bob");
  });

  test("a list with no markup is named by one of its rows, or by its heading", async () => {
    const titles = '<div class=item style="display:flex;font-weight:bold"><div>Key</div><div>Do</div></div>';
    await stage.show(`<h2>Keys</h2>${divRows(["a1", "b2"]).replace("<div>", `<div>${titles}`)}<h2>Next</h2>`);
    const wanted = [
      { Key: "a1", Do: "Delete" },
      { Key: "b2", Do: "Delete" },
    ];
    expect(await rows('row"b2"')).toEqual(wanted);
    expect(await rows('heading"Keys"')).toEqual(wanted);
  });

  test("a name and the details stacked under it are columns of their own", async () => {
    await stage.show(divRows(["a1", "b2"].map((name) => `<div>${name}</div><div>Added today</div>`)));
    expect((await rows('row"a1"'))[0]).toEqual({ column_1: "a1", column_2: "Added today", column_3: "Delete" });
  });

  test("titles that are kept in a table of their own, and entries that are links, are read too", async () => {
    await stage.show(`<main><table><tr><th>Name</table>${table(["ci"])}</main>`);
    expect(await rows("main")).toEqual([{ Name: "ci" }]);
    await stage.show(
      `<main>${numbered(2, (at) => `<a href=#><div>Ann</div><div>Mail ${at}</div></a>`).join("")}</main>`,
    );
    expect((await rows("link[0]"))[1]).toEqual({ column_1: "Ann", column_2: "Mail 1" });
  });

  test("it says when it has only some rows", async () => {
    await stage.show(table(["a"], ["b"], ["c"]));
    expect(await stage.shown('table("table", { offset: 1, limit: 1 })')).toBe(
      "[only rows 2 to 2 of 3: use offset and limit]\ncolumn_1\nb",
    );
    await stage.show("<table aria-rowcount=500><tr><td>a</table>");
    expect(await stage.shown('table("table")')).toContain("only the 1 rows that are drawn now, of 500");
  });

  test("it says so when the rows that scroll lie between titles and totals that do not", async () => {
    const row = (role: string, text: string) => `<div role=row><div role=${role}>${text}</div></div>`;
    await stage.show(`<div role=grid><div role=rowgroup>${row("columnheader", "Name")}</div>
      <div style="height:100px;overflow:auto"><div role=rowgroup style="padding-bottom:5000px">
        ${numbered(8, (at) => row("gridcell", `key-${at}`)).join("")}</div></div>
      <div role=rowgroup>${row("gridcell", "Total")}</div></div>`);
    expect(await stage.shown('table("table")')).toContain("only the 9 rows that are drawn now");
  });

  test("a cell that is itself ticked gives its state, once", async () => {
    const cell = (checked: boolean, inside = "") => `<tr><td>Key<td role=gridcell aria-checked=${checked}>${inside}`;
    await stage.show(`<table>${cell(true)}${cell(false)}${cell(true, "<input type=checkbox checked>")}</table>`);
    expect(await stage.shown('table("table")')).toBe("column_1 | column_2\nKey | [x]\nKey | [ ]\nKey | [x]");
  });

  test("it refuses what has no rows, or several tables", async () => {
    await stage.show(`<main>${table(["a"])}${table(["b"])}</main><button>Go</button>`);
    expect(await stage.shown('table("button")')).toContain('button"Go" has no rows.');
    expect(await stage.shown('table("main")')).toContain("main holds 2 tables. Name one of them.");
  });
});

test("get_state gives the title, the open dialog and the focus", async () => {
  await stage.show("<button>Delete</button>");
  expect(await stage.run("return api.get_state()")).toMatchObject({
    title: "Stage",
    state: null,
    dialog: null,
    focus: null,
  });
  await stage.redraw(`<button>Delete</button>${MODAL}`);
  await stage.inPage('document.querySelectorAll("button")[1].focus()');
  expect(await stage.run("return api.get_state()")).toMatchObject({
    dialog: { type: "modal", text: "Sure?", path: 'dialog"Sure?"' },
    focus: 'dialog"Sure?"/button"Yes"',
  });
});

describe("screenshot", () => {
  /** The picture's size, and the colour at its middle. */
  async function picture(options: string) {
    const { images, text } = await stage.tool("exec", { code: `return api.screenshot(${options})` });
    expect(images, text).toHaveLength(1);
    return stage.inPage(`(async () => {
      const image = await createImageBitmap(await (await fetch("data:image/png;base64,${images[0].data}")).blob());
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const [red, green, blue] = canvas.getImageData(image.width / 2, image.height / 2, 1, 1).data;
      return { width: image.width, height: image.height, colour: [red, green, blue].join() };
    })()`);
  }
  const BOX = '<div role=img aria-label=Box style="width:80px;height:40px;background:#f00"></div>';

  test("it takes the window, one element wherever it is, or the whole page", async () => {
    await stage.show(SPACER + BOX);
    expect((await picture("")).height).toBe(await stage.inPage("innerHeight"));
    expect(await picture('{ target: "img" }')).toEqual({ width: 80, height: 40, colour: "255,0,0" });
    expect((await picture("{ full_page: true }")).height).toBeGreaterThan(3000);
    expect(await stage.shown('screenshot({ target: "img", full_page: true })')).toContain("not both");
  });

  test("it follows an element into a frame that is scaled", async () => {
    await stage.show(`<iframe style="margin:50px;scale:.5" srcdoc='${BOX}'></iframe>`);
    expect(await picture('{ target: "img" }')).toMatchObject({ width: expect.closeTo(40, -1), colour: "255,0,0" });
  });

  test("a frame that the person has not allowed is grey", async () => {
    stage.routes["/red.html"] = '<body style="background:#f00">';
    await stage.show(`<iframe src="${stage.otherOrigin}/red.html"></iframe>`);
    expect((await picture('{ target: "iframe" }')).colour).toMatch(/^(12\d),\1,\1$/);
  });
});

describe("evaluate", () => {
  const evaluate = (js: string) => stage.run(`return api.evaluate(${JSON.stringify(js)})`);

  test("it takes an expression, statements or a function, in the page's own world, and gives JSON", async () => {
    await stage.inPage("window.own = 7");
    const forms = ["own", "const a = own; a", "await 0; return own", "() => own", "Promise.resolve(own)"];
    for (const js of forms) expect(await evaluate(js), js).toBe(7);
    expect(await evaluate("{ set: new Set([1]), node: document.body, big: 1n }")).toEqual({
      set: [1],
      node: "<body>",
      big: "1",
    });
    expect(await evaluate("undefined")).toBe(null);
  });

  test.each([
    ["missing.value", "The script threw ReferenceError: missing is not defined"],
    ["let (", "The script threw SyntaxError"],
    ["const loop = {}; loop.self = loop; loop", "circular"],
  ])("%j fails with its cause", async (js, cause) => {
    const error = await stage.errorOf(`api.evaluate(${JSON.stringify(js)})`);
    expect(error).toMatchObject({ name: "ScriptError", message: expect.stringContaining(cause) });
  });
});

test("console_log lists messages and uncaught errors, without credentials", async () => {
  await stage.inPage(`console.clear(); console.log("old"); console.warn("%s of %d", "one", 2, { id: 1, token: "abc" });
    new Promise((done) => {
      addEventListener("error", () => setTimeout(done));
      document.body.append(Object.assign(document.createElement("script"), { text: "throw new Error('boom')" }));
    })`);
  const lines = (await stage.shown("console_log({ limit: 2 })")).split("\n");
  expect(lines[0]).toMatch(/^\(\d+ earlier: raise limit\)$/);
  expect(lines[1]).toBe('warning: one of 2 {"id":1, "token":…}');
  expect(lines[2]).toContain("error: Uncaught Error: boom");
});

test("network_log lists requests and how they ended, without credentials", async () => {
  stage.routes["/drop"] = (request) => request.socket.destroy();
  await stage.inPage(`fetch("/none?api_key=abc&author=ann", { method: "POST", body: "hush" })
    .then((response) => response.text()).then(() => fetch("/drop")).catch(() => 0)`);
  await expect
    .poll(async () => (await stage.shown("network_log({ limit: 2 })")).replaceAll(stage.origin, ""))
    .toMatch(/404 POST \/none\?api_key=…&author=ann fetch \d+ ms\nnet::ERR_\w+ GET \/drop fetch/);
  expect(await stage.shown("network_log({ limit: 500 })")).toMatch(/^200 (GET )?\S+\/stage.html /m);
});
