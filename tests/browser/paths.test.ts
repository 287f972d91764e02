// Paths and uids, through shadow roots and frames, and their promises on generated pages.
import { beforeAll, describe, expect, test } from "vitest";
import { pathsAndUidsResolve, uidsNeverMove, wrappersChangeNoPath } from "../support/locate-properties.ts";
import { divRows, PANEL, SPACER, type Stage, startStage, table, VEIL } from "../support/stage.ts";

let stage: Stage;
beforeAll(async () => {
  stage = await startStage();
});

const uidOf = (target: string) => stage.read(target, "uid");
const DELETE = "<button>Delete</button>";

describe("paths", () => {
  test("each kind of segment matches, the first anywhere and the rest as descendants", async () => {
    await stage.show(`<main><form id=login><div><input aria-label=User data-testid=user></div><p>Hello <b>you</b></form></main>
      <button>Say "a/b"</button>`);
    for (const path of ["textbox", 'textbox"User"', "@user", "form#login/textbox", "main/@user", "main/textbox[0]"]) {
      expect(await stage.read(path), path).toBe('form#login/textbox"User"');
    }
    expect(await stage.read('text"Hello you"', "text")).toBe("Hello you");
    expect(await stage.read('button"Say \\"a/b\\""', "role")).toBe("button");
    expect(await stage.read("main/button")).toBe("not_found");
  });

  test("a name matches whole, case included", async () => {
    await stage.show(divRows(["prod-key-old", "Staging"]));
    for (const name of ["prod-key", "staging", "Stag"])
      expect(await stage.read(`row"${name}"/button`)).toBe("not_found");
  });

  test("among many twins, a row's name still picks its own", async () => {
    await stage.show(divRows(Array.from({ length: 120 }, (_, at) => `key-${at}`)));
    for (const name of ["key-1", "key-11", "key-119"]) {
      expect(await stage.read(`row"${name}"/button"Delete"`)).toBe(`row"${name}"/button"Delete"`);
    }
  });

  test.each([
    ["in one text", "Key 12 (old)"],
    ["in many texts", "<b>K</b>ey <i>1</i>2<i hidden>3</i> (<b>old</b>)"],
    ["in a shadow root", "<x-key><template shadowrootmode=closed>Key <slot></slot> (old)</template>12</x-key>"],
  ])("a row is found by a name that is %s, and ties with its twin", async (_, name) => {
    await stage.show(table([name], ["Key"], ["12 (old)"]));
    expect(await stage.read('row"Key 12 (old)"')).toBe('row"Key 12 (old)"');
    await stage.show(table([name], ["Key 12 (old)"]));
    expect(await stage.read('row"Key 12 (old)"')).toBe("ambiguous");
  });

  test("a row answers to a heading that is partly a picture", async () => {
    await stage.show("<ul><li>New<h3><img alt=Gold width=9 height=9> plan</h3><li>Old<h3>Free plan</h3></ul>");
    expect(await stage.read('listitem"Gold plan"')).toBe('listitem"New"');
  });

  test("an index counts from 0, among what is shown, within its parent segment", async () => {
    await stage.show(
      `<button hidden>A</button>${table(["<button>B</button><button>C</button>"], ["<button>D</button>"])}`,
    );
    expect(await stage.read("button[0]", "text")).toBe("B");
    expect(await stage.read("row[1]/button[0]", "text")).toBe("D");
    expect(await stage.read("row/button[0]")).toBe("ambiguous");
  });

  test("a path uses names first, then test ids and lasting ids, and an index last", async () => {
    await stage.show(`<nav aria-label=Top><button>Go</button></nav><button data-testid=go>Go</button>
      <button id=go-now>Go</button><button id=":r1:">Go</button><button id=ember1234>Go</button>`);
    expect(await stage.paths({ role: "button" })).toEqual([
      'navigation"Top"/button"Go"',
      "@go",
      'button#go-now"Go"',
      'button"Go"[3]',
      'button"Go"[4]',
    ]);
  });

  test("a long name is cut, and still resolves", async () => {
    await stage.show(`<button>${"many words ".repeat(30)}</button>`);
    const [path] = await stage.paths({ role: "button" });
    expect(path).toMatch(/^button"many words.{70,95}…"$/);
    expect(await stage.read(path)).toBe(path);
  });

  test("no index is written inside a list that draws only some of its rows", async () => {
    await stage.show(
      `<div style="height:100px;overflow:auto"><div style="height:9000px">${divRows(["a1", "a1", "b2"])}`,
    );
    const refs = await stage.search({ role: "button" });
    expect(refs.map(({ path }) => path)).toEqual([refs[0].uid, refs[1].uid, 'row"b2"/button"Delete"']);
  });

  test("a stand-in role counts only where nothing fits strictly", async () => {
    const lookalike = '<div style="cursor:pointer">Save</div>';
    await stage.show(`${lookalike}<ul><li>Item</ul><div role=switch aria-checked=true>Dark</div>`);
    expect(await stage.read('button"Save"')).toBe('clickable"Save"');
    expect(await stage.read('row"Item"')).toBe('listitem"Item"');
    expect(await stage.read('checkbox"Dark"')).toBe('switch"Dark"');
    await stage.show(`${lookalike}<button>Save</button>`);
    expect(await stage.read('button"Save"')).toBe('button"Save"');
  });

  test("an answer follows the page at once, even through a change that is no mutation", async () => {
    await stage.show("<style></style><button>Save</button><div id=host></div>");
    expect(await stage.read("button", "text")).toBe("Save");
    await stage.inPage(`document.styleSheets[0].insertRule("button { display: none }")`);
    expect(await stage.read("button")).toBe("not_found");
    await stage.inPage(`host.attachShadow({ mode: "closed" }).innerHTML = "<button>Late</button>"`);
    expect(await stage.read("button", "text")).toBe("Late");
  });
});

describe("uids", () => {
  test("a uid survives a re-render and a reordering, and writes nothing into the page", async () => {
    await stage.show(divRows(["a1", "b2"]));
    const before = await stage.inPage("document.documentElement.outerHTML");
    const uid = await uidOf('row"a1"/button');
    expect(uid).toMatch(/^e[\da-f]{7}$/);
    expect(await stage.inPage("document.documentElement.outerHTML")).toBe(before);
    await stage.redraw(`<p>New</p><div>${divRows(["c3", "b2", "a1"])}</div>`);
    expect(await stage.read(uid)).toBe('row"a1"/button"Delete"');
    expect(await stage.read({ uid }, "uid")).toBe(uid);
  });

  test("a uid is stale once its row has gone, or its node shows another row", async () => {
    await stage.show(table(["a1", DELETE], ["b2", DELETE]));
    const uid = await uidOf('row"a1"/button');
    await stage.inPage('document.querySelector("td").textContent = "z9"');
    expect(await stage.shown(`read("${uid}")`)).toMatch(
      /^Stale: UID has changed or gone, or can no longer be told from a twin/,
    );
  });

  test("the button of a list's only entry does not pass to the entry that replaces it", async () => {
    await stage.show(divRows(["alpha"]));
    const uid = await uidOf("button");
    await stage.redraw(divRows(["beta"]));
    expect(await stage.read(uid)).toBe("stale");
  });

  test("a field that is named by the text beside it does not pass its uid to a newcomer in its place", async () => {
    await stage.show("<div><span>Amount</span><input></div>");
    const uid = await uidOf('textbox"Amount"');
    await stage.redraw("<div><span>Amount</span><input></div>");
    expect(await stage.read(uid)).toBe('textbox"Amount"');
    await stage.redraw("<div><span>Amount</span><input><input></div>");
    expect(await stage.read(uid)).toBe("stale");
  });

  test("a count that changes beside a button leaves its uid alone", async () => {
    await stage.show(divRows(["3 items"]));
    const uid = await uidOf("button");
    await stage.redraw(divRows(["4 items"]));
    expect(await stage.read(uid, "text")).toBe("Delete");
  });

  test("twins keep their own uids while they last, and lose them in a re-render", async () => {
    const twins = "<button>Go</button><button>Go</button>";
    await stage.show(twins);
    const [first, second] = [await uidOf("button[0]"), await uidOf("button[1]")];
    expect(first).not.toBe(second);
    await stage.inPage('document.body.append(document.querySelector("button"))');
    expect([await stage.read(first), await stage.read(second)]).toEqual(['button"Go"[1]', 'button"Go"[0]']);
    await stage.redraw(twins);
    expect(await stage.read(second)).toBe("stale");
  });

  describe.each([
    ["table rows", (parts) => `<table>${parts.map((part) => `<tr><td>${part.join("<td>")}`).join("")}</table>`],
    ["blocks", (parts) => parts.map((part) => `<div><p>${part.join("</p><p>")}</p></div>`).join("")],
    ["lines of a grid", (parts) => `<div style="display:grid;grid:auto/1fr 1fr 1fr">${parts.flat().join("")}</div>`],
  ])("among %s that differ only in their fields", (_, draw) => {
    const entry = (key) => [
      `<input title=Key value=${key}>`,
      "<select title=Scope><option>r<option>w</select>",
      DELETE,
    ];
    /** As a framework does that keys its rows by position. */
    const reuse = (keys) =>
      stage.inPage(`document.querySelectorAll("input").forEach((key, at) => key.value = ${JSON.stringify(keys)}[at])`);

    test("a uid is stale once its nodes hold another entry, even if that is then edited", async () => {
      await stage.show(draw(["a", "b", "c"].map(entry)));
      const uids = await stage.run(
        'return (await api.snapshot({ role: ["textbox", "button"] })).filter((at) => /textbox|button/.test(at.role)).map((at) => at.uid)',
      );
      await reuse(["b", "a", "c"]);
      await stage.run(`await api.type_text(${JSON.stringify(await uidOf("textbox[0]"))}, "x")`);
      const texts = [];
      for (const uid of uids) texts.push(await stage.read(uid, "text"));
      expect(texts).toEqual(["stale", "stale", "stale", "stale", "Key", "Delete"]);
    });

    test("a uid lasts through edits of its entry, which the page may reformat", async () => {
      await stage.show(draw(["a", "b"].map(entry)));
      await stage.inPage(
        'document.querySelector("input").onblur = ({ target }) => target.value = target.value.toUpperCase(); 0',
      );
      const [key, scope, button] = [await uidOf("textbox[0]"), await uidOf("combobox[0]"), await uidOf("button[0]")];
      await stage.run(
        `await api.clear_and_type("${key}", "new"); await api.select("${scope}", { label: "w" }); await api.focus("${button}")`,
      );
      expect([await stage.read(key, "value"), await stage.read(button, "text")]).toEqual(["NEW", "Delete"]);
      await reuse(["b", "NEW"]);
      expect(await stage.read(button)).toBe("stale");
    });
  });

  describe.each([
    ["rows of text", (keys) => table(...keys.map((key, at) => [`${at + 1}`, key, DELETE]))],
    [
      "rows of fields",
      (keys) => table(...keys.map((key, at) => [`${at + 1}.`, `<input title=Key value=${key}>`, DELETE])),
    ],
    [
      "groups",
      (keys) =>
        keys
          .map(
            (key, at) => `<fieldset><legend>Guest ${at + 1}</legend><input title=Key value=${key}>${DELETE}</fieldset>`,
          )
          .join(""),
    ],
  ])("among %s that are named by their position", (_, draw) => {
    test("a uid is stale once its number has passed to another entry", async () => {
      await stage.show(draw(["ann", "bob", "cy"]));
      const [first, second] = [await uidOf("button[0]"), await uidOf("button[1]")];
      await stage.redraw(draw(["ann", "cy"]));
      expect([await stage.read(first, "text"), await stage.read(second)]).toEqual(["Delete", "stale"]);
      expect(await stage.read(await uidOf("button[1]"), "text")).toBe("Delete");
    });
  });

  test("among rows that have only a number, a uid is stale once the list may have closed up", async () => {
    await stage.show(divRows(["Slide 1", "Slide 2", "Slide 3", "Slide 4"]));
    const uid = await uidOf("button[1]");
    await stage.inPage('document.querySelector(".item:last-child").remove()');
    expect(await stage.read(uid)).toBe("stale");
    const next = await uidOf("button[1]");
    await stage.inPage('document.querySelector(".item").remove()');
    expect(await stage.read(next)).toBe('row"Slide 2"/button"Delete"');
  });

  test("a numbered row keeps its uids through an edit that changes its sum", async () => {
    const line = (number) => [
      number,
      `<input title=Count oninput="this.closest('tr').cells[2].innerText = value * 2.5">`,
      "0",
      DELETE,
    ];
    await stage.show(table(line("1"), line("2")));
    const [count, button] = [await uidOf("textbox[0]"), await uidOf("button[0]")];
    await stage.run(`await api.type_text("${count}", "3")`);
    expect(await stage.read(button, "text")).toBe("Delete");
  });

  test("the uid of a list's only entry is stale once a new entry takes over its nodes", async () => {
    await stage.show(`<div><input title=Key value=a>${DELETE}</div>`);
    const uid = await uidOf("button");
    await stage.inPage(
      'document.body.append(document.body.firstChild.cloneNode(true)); document.querySelector("input").value = "b"',
    );
    expect(await stage.read(uid)).toBe("stale");
  });

  test("a change of route ends a uid, and a jump within the page does not", async () => {
    await stage.show("<button id=here>Go</button>");
    const uid = await uidOf("button");
    await stage.inPage('location.hash = "here"');
    expect(await stage.read(uid, "text")).toBe("Go");
    await stage.inPage('location.hash = "/other"');
    expect(await stage.shown(`read("${uid}")`)).toContain("a uid ends with a navigation or a change of route");
  });
});

describe("shadow roots", () => {
  const host = (mode: string, inside: string, slotted = "", tag = "x-box") =>
    `<${tag}><template shadowrootmode=${mode}>${inside}</template>${slotted}</${tag}>`;

  test.each(["open", "closed"])("%s roots are searched, in the order that they are drawn", async (mode) => {
    const inner = host(mode, "<button>Deep</button>", "", "div");
    const slotted = "<button>Last</button><button slot=top>First</button><button slot=none>Unplaced</button>";
    await stage.show(host(mode, `<nav><slot name=top></slot></nav>${inner}<slot></slot>`, slotted));
    expect(await stage.paths({ role: "button" })).toEqual(['navigation/button"First"', 'button"Deep"', 'button"Last"']);
  });

  test("names, labels and rows are made of slotted and shadow text", async () => {
    const field = host("closed", "<label for=f><slot></slot></label><input id=f>", "Email");
    const button = host("closed", "<button><slot></slot> now</button>", "Send");
    const row = (name) => host("open", `<div style="display:flex"><b><slot></slot></b>${DELETE}</div>`, name, "x-row");
    await stage.show(`${field}${button}<a href=#>${host("closed", "Inner")}</a><div>${row("a1")}${row("b2")}</div>`);
    expect(await stage.paths({})).toEqual([
      'textbox"Email"',
      'button"Send now"',
      'link"Inner"',
      'row"a1"/button"Delete"',
      'row"b2"/button"Delete"',
    ]);
  });

  test("a closed root is found as soon as it is attached, though the document is unchanged", async () => {
    await stage.show("<p>Plain <span id=late>words</span></p>");
    expect(await stage.names({ like: "words" })).toEqual(["words"]);
    await stage.inPage('window.root = late.attachShadow({ mode: "closed" }); root.innerHTML = "<b>Other words</b>"');
    expect(await stage.names({ like: "words" })).toContain("Other words");
    await stage.inPage('root.innerHTML = "<button>Last words</button>"');
    expect(await stage.names({ like: "words" })).toEqual(["Last words"]);
  });

  test("a modal in a shadow root blocks the page, but not what is slotted into it", async () => {
    const modal = `<div style="${VEIL}"></div><div role=dialog aria-label=Sure style="${PANEL}"><slot></slot></div>`;
    await stage.show(`<button>Yes</button>${host("closed", modal, "<button>Yes</button>")}`);
    expect(await stage.one({ like: "yes" })).toBe('dialog"Sure"/button"Yes"');
  });
});

describe("frames", () => {
  let count = 0;
  function frame(title: string, html: string, { origin = stage.origin, more = "" } = {}) {
    const route = `/frame-${++count}.html`;
    stage.routes[route] = `<!doctype html>${html}`;
    return `<iframe title=${title} src="${origin}${route}" width=500 height=300 ${more}></iframe>`;
  }

  test("a path goes through nested frames, and may leave them out", async () => {
    await stage.show(
      `<main>${frame("Outer", `<form aria-label=Pay>${frame("Inner", "<button>Deep</button>")}</form>`)}</main>`,
    );
    const full = 'main/iframe"Outer"/form"Pay"/iframe"Inner"/button"Deep"';
    for (const path of [full, 'button"Deep"', "main/form/button", 'iframe"Inner"/button', await uidOf(full)]) {
      expect(await stage.read(path), path).toBe(full);
    }
    expect(await stage.read("navigation/button")).toBe("not_found");
    expect(await stage.one({ role: "button", under: 'iframe"Outer"' })).toBe(full);
  });

  test("twins in different documents tie, and each path that is offered resolves", async () => {
    await stage.show(`${DELETE}${frame("A", DELETE)}<iframe title=B sandbox srcdoc="${DELETE}"></iframe>`);
    expect(await stage.read('button"Delete"')).toBe("ambiguous");
    const refs = await stage.search({ like: "delete" });
    expect(refs.map(({ path }) => path)).toEqual([
      'button"Delete"[0]',
      'iframe"A"/button"Delete"',
      'iframe"B"/button"Delete"',
    ]);
    for (const { path, uid } of refs) expect(await uidOf(path)).toBe(uid);
  });

  test("a path is told from a twin that lies deeper, in its own frame or another", async () => {
    await stage.show(
      frame("A", DELETE) +
        frame("B", DELETE + frame("A", DELETE)) +
        frame("C", DELETE) +
        frame("D", DELETE + frame("E", DELETE)),
    );
    const refs = await stage.search({ like: "delete", in_view: false });
    expect(refs).toHaveLength(6);
    expect(refs.map(({ path }) => path)).toEqual(
      expect.arrayContaining(['iframe"C"/button"Delete"', 'iframe"D"/button"Delete"[0]']),
    );
    for (const { path, uid } of refs) expect(await uidOf(path)).toBe(uid);
  });

  test("a frame passes on that it is hidden, out of view or inert", async () => {
    await stage.show(
      `${frame("A", DELETE, { more: "hidden" })}${SPACER}${frame("B", DELETE)}<div inert>${frame("C", DELETE)}</div>`,
    );
    expect(await stage.omitted({ like: "delete" })).toMatchObject({ offscreen: 1, inert: 1 });
  });

  test("a frame inside a shadow root is found", async () => {
    await stage.show("<div id=host></div>");
    const html = JSON.stringify(frame("Shy", "<button>Inside</button>"));
    await stage.inPage(`new Promise((loaded) => {
      const root = host.attachShadow({ mode: "closed" });
      root.innerHTML = ${html};
      root.firstChild.onload = () => loaded(0);
    })`);
    expect(await stage.read("button")).toBe('iframe"Shy"/button"Inside"');
  });

  test("outline, snapshot, digest and get_state read through frames", async () => {
    await stage.show(`<p>Before</p>${frame("Pay", "<h2>Card</h2><input aria-label=Number>")}<p>After</p>`);
    expect(await stage.shown("outline()")).toContain('iframe"Pay"\n heading"Card"\n textbox"Number"');
    expect(await stage.shown("snapshot()")).toContain('iframe"Pay" UID\n heading"Card" UID\n textbox"Number" UID');
    expect(await stage.shown("digest()")).toMatch(/^Before\s+## Card\s+\[Number: \]\s+After$/);
    await stage.inPage('frames[0].document.querySelector("input").focus()');
    expect((await stage.run("return api.get_state()")).focus).toBe('iframe"Pay"/textbox"Number"');
  });

  test("another origin's frame is listed by its origin alone until an action inside it is allowed", async () => {
    const button = `<button onclick="this.textContent = 'Paid'" style="margin:90px">Pay secretly</button>`;
    const turned = 'style="transform:rotate(20deg) scale(.7);border:9px solid;padding:7px"';
    await stage.show(frame("Bank", button, { origin: stage.otherOrigin, more: turned }));
    const presses = stage.person.presses;
    for (const call of ["outline()", "snapshot()", "digest()", 'search({ like: "pay" })', 'read("button")']) {
      const text = await stage.shown(call);
      expect(text, call).toContain(stage.otherOrigin);
      expect(text, call).not.toContain("secretly");
    }
    expect(stage.person.presses).toBe(presses);
    expect(await stage.run(`return api.click('button"Pay secretly"')`)).toMatchObject({ ok: true });
    expect(stage.person.saw.at(-1)).toContain(stage.otherOrigin);
    expect(await stage.read("button")).toBe('iframe"Bank"/button"Paid"');
  });
});

describe("on generated pages", () => {
  test("every path and uid resolves to its own element", () => pathsAndUidsResolve(stage, 5));
  test("wrappers change no path", () => wrappersChangeNoPath(stage, 10));
  test("no uid moves to another element", () => uidsNeverMove(stage, 5));
});
