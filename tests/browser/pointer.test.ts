import { beforeAll, describe, expect, test } from "vitest";
import { play } from "../support/acting.ts";
import { atPanel } from "../support/panel.ts";
import { type Rig, startAll } from "../support/rig.ts";
import { saveWidget, widgetSource } from "../support/widgets.ts";

let rig: Rig;
beforeAll(async () => {
  rig = await startAll();
});

/** Every page notes what was clicked, by id, in `hits`. */
const open = (html: string) =>
  rig.open(`<style>button{height:40px;width:160px}</style>
    <script>hits = []; addEventListener("click", (event) => hits.push(event.target.id))</script>${html}`);
const act = (call: string) => rig.run(`return api.${call}`);

describe("a target that breaks between resolve and press", () => {
  const BUTTONS = '<div id="row"><button id="keep">Archive</button></div><button id="other">Erase</button>';
  const COVER = `document.body.insertAdjacentHTML("beforeend", '<div id="cover" style="position:fixed;top:0;left:0;width:300px;height:60px">Offer</div>')`;

  test.each([
    ["removed", "keep.remove()", "not_found"],
    ["covered", COVER, "covered"],
    ["renamed in place", 'keep.textContent = "Erase all"', "not_found"],
    ["replaced by another", `keep.outerHTML = '<button id="erase">Erase all</button>'`, "not_found"],
    ["disabled", 'keep.ariaDisabled = "true"', "disabled"],
    ["given a twin", `other.before(keep.cloneNode(true)); row.style.marginLeft = "300px"`, "ambiguous"],
  ])("%s as the pointer arrives is never pressed", async (_how, sabotage, outcome) => {
    const inPage = await open(
      `${BUTTONS}<script>keep.addEventListener("pointerover", () => { ${sabotage} }, { once: true })</script>`,
    );
    expect(await act(`click('button"Archive"', { timeout_ms: 400 })`)).toMatchObject({ ok: false, outcome });
    expect(await inPage("hits")).toEqual([]);
  });

  test.each([
    ["removed", "keep.remove()"],
    ["moved", 'row.style.paddingTop = "200px"'],
    ["renamed", 'keep.textContent = "Erase all"'],
    ["covered", COVER],
  ])("%s while the button is down is unknown, and nothing is clicked", async (_how, sabotage) => {
    const inPage = await open(
      `${BUTTONS}<script>downs = 0; keep.onmousedown = () => { downs++; ${sabotage} }</script>`,
    );
    expect(await act(`click('button"Archive"')`)).toMatchObject({ ok: false, outcome: "unknown" });
    expect(await inPage("[hits, downs]")).toEqual([[], 1]);
  });

  test("one that swaps places with its neighbour is found again", async () => {
    const inPage = await open(
      `${BUTTONS}<script>keep.addEventListener("pointerover", () => row.before(other), { once: true })</script>`,
    );
    expect(await act(`click('button"Archive"')`)).toMatchObject({ outcome: "ok", path: 'button"Archive"' });
    expect(await inPage("hits")).toEqual(["keep"]);
  });

  test("one that always dodges is refused", async () => {
    const inPage = await open(`<button id="shy" style="position:absolute">Catch</button>
      <script>let at = 0; shy.onpointerover = () => (shy.style.left = (at = 300 - at) + "px")</script>`);
    expect(await act(`click('button"Catch"', { timeout_ms: 300 })`)).toMatchObject({ outcome: "stale" });
    expect(await inPage("hits")).toEqual([]);
  });
});

describe("a cell that its press turns into an editor", () => {
  const EDIT = `cell.innerHTML = '<input style="width:100%" value="' + cell.textContent + '">'; cell.firstChild.focus()`;
  const grid = (onPress: string, beside = '<div role="gridcell" id="city">Oslo</div>') =>
    open(`<div role="grid"><div role="row"><div role="gridcell" id="cell">Ann</div>${beside}</div>
      <div role="row"><div role="gridcell">Cy</div><div role="gridcell">Edit</div></div></div>
      <script>cell.onmousedown = (event) => { event.preventDefault(); ${onPress} }</script>`);

  test.each([
    ["among others", EDIT, undefined, "Ann"],
    ["alone in its row", EDIT, "", "Ann"],
    ["though its editor has the text in another form", `${EDIT}; cell.firstChild.value = "ann"`, undefined, "ann"],
  ])("is clicked %s", async (_where, onPress, beside, value) => {
    const inPage = await grid(onPress, beside);
    expect(await act(`click('text"Ann"')`)).toMatchObject({ outcome: "ok" });
    expect(await inPage("[hits, document.activeElement.value]")).toEqual([["cell"], value]);
  });

  test("is typed into", async () => {
    const inPage = await grid(EDIT);
    expect(await act(`clear_and_type('text"Ann"', "Bea")`)).toMatchObject({ outcome: "ok" });
    expect(await inPage("cell.firstChild.value")).toBe("Bea");
  });

  test.each([
    ["its neighbour", `city.textContent = "Rome"; ${EDIT}`, undefined],
    ["its own text", `cell.textContent = "Bob"; ${EDIT}`, ""],
    ["its own text, beside what all rows say,", `cell.textContent = "Bob"; ${EDIT}`, '<div role="gridcell">Edit</div>'],
  ])("takes no click if %s shows that the row was recycled", async (_what, onPress, beside) => {
    const inPage = await grid(onPress, beside);
    expect(await act(`click('text"Ann"')`)).toMatchObject({ outcome: "unknown" });
    expect(await inPage("hits")).toEqual([]);
  });
});

test("a button that moves when the field before it loses the focus is still clicked", async () => {
  const inPage = await open(`<label>Email <input id="email"></label><p id="hint"></p><button id="send">Send</button>
    <script>email.onblur = () => (hint.style.height = "120px")</script>`);
  const report = await rig.run(`api.type_text('textbox"Email"', "a@b"); api.click('button"Send"'); return api.drain()`);
  expect([report.ok, await inPage("hits")]).toEqual([2, ["send"]]);
});

test("a row is pressed beside its own controls, and a label beside its link", async () => {
  const inPage = await open(`<ul><li id="item" style="display:flex;justify-content:center;position:relative">
    <span id="name" style="position:absolute;left:0">Invoice</span><button id="erase">Erase</button></li></ul>
    <input type="checkbox" id="box" style="position:absolute;left:-9999px"><label id="text" for="box">I <a id="terms" href="#terms">accept all of the terms</a> ok</label>`);
  await rig.run(`api.click('listitem"Invoice"'); api.click("checkbox"); await api.drain()`);
  expect(await inPage("[hits.slice(1), box.checked]")).toEqual([["text", "box"], true]);
  expect(["item", "name"]).toContain(await inPage("hits[0]"));
});

test.each([
  ["hidden", "visibility:hidden", "visibility:visible"],
  ["not displayed", "display:none", "display:inline"],
  ["transparent and deaf", "opacity:0;pointer-events:none", "opacity:1;pointer-events:auto"],
])("a control that is %s until its row is hovered gets hovered first", async (_how, resting, hovered) => {
  const row = (name) => `<li style="height:50px">${name} <button id="${name}">Remove</button></li>`;
  const inPage = await open(
    `<style>li button{${resting}} li:hover button{${hovered}}</style><ul>${row("alpha")}${row("beta")}</ul>`,
  );
  expect(await act(`click('listitem"beta"/button"Remove"')`)).toMatchObject({ outcome: "ok" });
  expect(await inPage("hits")).toEqual(["beta"]);
});

describe("a click reaches", () => {
  const GO = '<button id="go">Go</button>';
  const gap = (height, width = 1) => `<div style="height:${height}px;width:${width}px;flex:none"></div>`;
  const strip = (left) => `<div style="position:absolute;top:0;left:${left}px;width:200px;height:90px"></div>`;
  const line = (d) =>
    `<svg height="300"><path id="go" role="button" aria-label="Go" d="${d}" fill="none" stroke="red" stroke-width="4"/></svg>`;

  test.each([
    [
      "a button between two tall bars",
      `<div style="position:fixed;inset:0 0 38%"></div><div style="position:fixed;inset:85% 0 0"></div>${gap(2000)}${GO}${gap(2000)}`,
    ],
    [
      "a button beside frozen columns",
      `<div style="width:500px;overflow:auto"><div style="display:flex;width:2000px"><div style="position:sticky;left:0;width:340px"></div>${gap(9, 500)}${GO}${gap(9, 900)}<div style="position:sticky;right:0;width:80px"></div></div></div>`,
    ],
    ["a button in a narrow gap between covers", `${GO}${strip(-145)}${strip(75)}`],
    [
      "an empty link that is stretched over a card",
      `<style>a::after{content:"";position:absolute;inset:0}</style><div style="position:relative;height:90px"><a id="go" href="#" aria-label="Go"></a></div>`,
    ],
    ["a level line", line("M10 50 H200")],
    ["a bent line", line("M10 10 V200 H200")],
    [
      "an area of an image map",
      `<img usemap="#m" width="300" height="200" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E"><map name="m"><area id="go" shape="circle" coords="40,30,12" href="#go" alt="Go"></map>`,
    ],
    [
      "an item two slow hover menus deep",
      `<style>li{position:relative;width:90px} li ul{visibility:hidden;transition:0s .1s;position:absolute;left:50px;top:0} li:hover>ul{visibility:visible}</style><ul><li>File<ul><li>New</li><li>Export<ul><li>${GO}</li></ul></li></ul></li></ul>`,
    ],
    [
      "an item in a panel that the link before it opens",
      `<style>p{display:none;margin:0} a:hover+p,p:hover{display:block}</style><nav><a href="#">More</a><p>${GO}</p></nav>`,
    ],
    ["a button that is renamed by its release", `<button id="go" onpointerup="this.textContent = 'Stop'">Go</button>`],
    [
      "a card, and not the handler in its middle",
      `<div id="go" role="button" aria-label="Go" onclick="" style="display:grid;place-items:center;height:90px"><span onclick="">Erase</span></div>`,
    ],
  ])("%s", async (_what, html) => {
    const inPage = await open(html);
    expect(await act(`click(api.find({ text_exact: "Go" }), { timeout_ms: 2000 })`)).toMatchObject({ outcome: "ok" });
    expect(await inPage("hits")).toEqual(["go"]);
  });

  test("the link that is all there is in a wide menu item", async () => {
    const inPage = await open('<div role="menuitem"><a id="go" href="#">Go</a></div>');
    expect(await act(`click('menuitem"Go"')`)).toMatchObject({ outcome: "ok" });
    expect(await inPage("hits")).toEqual(["go"]);
  });

  test("a button that its release removes", async () => {
    await open('<button onmouseup="this.remove()">Go</button>');
    expect(await act(`click('button"Go"')`)).toMatchObject({ outcome: "ok" });
  });

  test("a button in a frame that is partly covered", async () => {
    rig.routes["/wide.html"] = `<button style="width:280px" onclick="parent.postMessage('go', '*')">Go</button>`;
    const inPage = await open(`<iframe src="${rig.otherOrigin}/wide.html"></iframe>${strip(110)}
      <script>onmessage = ({ data }) => hits.push(data)</script>`);
    expect(await act(`click('button"Go"')`)).toMatchObject({ outcome: "ok" });
    await expect.poll(() => inPage("hits")).toEqual(["go"]);
  });
});

describe("what comes under the pointer between press and release", () => {
  const OVER = "position:fixed;inset:0;";
  const covering = (html: string) => `<div role="combobox" aria-label="Size" aria-expanded="false"
    onmousedown="this.ariaExpanded = true; layer.hidden = false">Size</div><div id="layer" hidden>${html}</div>
    <script>for (const type of ["pointerup", "mouseup"]) addEventListener(type, () => log.push(type))</script>`;

  test.each([
    ["an option is not released on", `<div role="option" style="${OVER}">Large</div>`, []],
    ["an item with no role is not released on", `<div style="${OVER}cursor:pointer">Large</div>`, []],
    ["a backdrop lets the page hear the release", `<div style="${OVER}"></div>`, ["pointerup", "mouseup"]],
  ])("%s", (_what, html, heard) =>
    play(rig, { page: covering(html), steps: `api.click("combobox")`, holds: ["log", heard] }),
  );

  test("a copy of what was pressed gets the release", () =>
    play(rig, {
      page: `<div role="option" onmousedown="this.replaceWith(this.cloneNode(true))" onmouseup="log.push(1)">Red</div>`,
      steps: `api.click("option")`,
      holds: ["log", [1]],
    }));
});

test("a covered row is not pressed on the one button that still shows", async () => {
  const inPage =
    await open(`<div role="row" aria-label="Invoice" style="display:flex"><button id="erase">Erase</button></div>
    <div style="position:absolute;inset:0 0 0 160px">Saved</div>`);
  expect(await act(`click('row"Invoice"', { timeout_ms: 200 })`)).toMatchObject({ outcome: "covered" });
  expect(await inPage("hits")).toEqual([]);
});

test("a press that the page keeps from the guard is unknown, and is not repeated", async () => {
  const inPage = await open(`<button>Send</button><script>downs = 0;
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
      addEventListener(type, (event) => { downs += type === "pointerdown"; event.stopImmediatePropagation() }, true)</script>`);
  expect(await act('click("button")')).toMatchObject({ outcome: "unknown" });
  expect(await inPage("downs")).toBe(1);
});

test("a click that an ancestor takes, by capturing the pointer, is no success", async () => {
  const inPage = await open(
    `<div id="strip" onpointerdown="this.setPointerCapture(event.pointerId)"><button id="buy">Buy</button></div>`,
  );
  expect(await act('click("button")')).toMatchObject({ outcome: "unknown" });
  expect(await inPage("hits")).toEqual([]);
});

test("a cover is named, and one that goes away is waited out", async () => {
  const inPage = await open(`<button id="buy">Buy</button>
    <div id="banner" role="region" aria-label="Cookies" style="position:absolute;top:0;width:300px;height:80px"></div>`);
  const refused = await act(`click('button"Buy"', { timeout_ms: 200 })`);
  expect(refused).toMatchObject({ outcome: "covered", message: expect.stringContaining('region"Cookies"') });
  await inPage("setTimeout(() => banner.remove(), 200)");
  expect(await act(`click('button"Buy"')`)).toMatchObject({ outcome: "ok" });
  expect(await inPage("hits")).toEqual(["buy"]);
});

test("a dialog that ignores presses while it fades in is pressed afterwards", async () => {
  const inPage = await open(`<button onclick="panel.hidden = false">Open</button>
    <style>@keyframes fade{from{opacity:.1}}</style>
    <div id="panel" hidden style="animation:fade .3s" onanimationend="isReady = true"><button onclick="closed2 = window.isReady">Close</button></div>`);
  await rig.run(`api.click('button"Open"'); api.click('button"Close"'); await api.drain()`);
  expect(await inPage("closed2")).toBe(true);
});

test("a target in a frame far down the page is scrolled to, and one under a cover is refused", async () => {
  rig.routes["/inner.html"] =
    `<div style="height:900px"></div><button onclick="parent.postMessage('paid', '*')">Pay</button>`;
  const inPage = await open(`<div style="height:3000px"></div><iframe src="${rig.otherOrigin}/inner.html"></iframe>
    <script>onmessage = ({ data }) => hits.push(data)</script>`);
  expect(await act(`click('button"Pay"')`)).toMatchObject({ outcome: "ok" });
  await expect.poll(() => inPage("hits")).toEqual(["paid"]);
  await inPage(
    `document.body.insertAdjacentHTML("beforeend", '<p id="over" style="position:absolute;top:3000px;width:400px;height:200px;margin:0">Wait</p>')`,
  );
  expect(await act(`click('button"Pay"', { timeout_ms: 400 })`)).toMatchObject({ outcome: "covered" });
  expect(await inPage("hits")).toEqual(["paid"]);
});

test("buttons, modifiers, double clicks and hovers arrive as trusted events", async () => {
  const inPage = await open(`<button id="it">Item</button><button id="tip">Tip</button><script>seen = [];
    for (const type of ["click", "dblclick", "contextmenu", "auxclick"])
      it.addEventListener(type, (e) => seen.push([type, e.button, e.shiftKey, e.isTrusted].join()))</script>`);
  const report =
    await rig.run(`api.click('button"Item"', { modifiers: ["Shift"] }); api.click('button"Item"', { button: "middle" });
    api.click('button"Item"', { button: "right" }); api.double_click('button"Item"'); api.hover('button"Tip"'); return api.drain()`);
  expect(report.ok).toBe(5);
  const expected = ["click,0,true,true", "auxclick,1,false,true", "contextmenu,2,false,true", "dblclick,0,false,true"];
  expect(await inPage("seen")).toEqual(expect.arrayContaining(expected));
  expect(await inPage('[hits, tip.matches(":hover")]')).toEqual([["it", "it", "it"], true]);
});

test("at a person's pace the pointer travels and keys come one by one", async () => {
  const inPage = await open(`<label>Name <input id="field"></label><button id="far" style="margin:400px">Far</button>
    <script>moves = keys = 0; onpointermove = () => moves++; onkeydown = () => keys++</script>`);
  const report = await rig.run(
    `api.chain({ hfactor: 3 }); api.type_text('textbox"Name"', "abcd"); api.click('button"Far"'); return api.drain()`,
  );
  expect(report.ok).toBe(2);
  expect(await inPage("[field.value, keys, moves > 5, hits.at(-1)]")).toEqual(["abcd", 4, true, "far"]);
});

describe("the pace", () => {
  const FAR = `<button style="margin:300px">Far</button><script>moves = 0; onpointermove = () => moves++</script>`;
  const CLICK = `await api.click('button"Far"', { hfactor: "instant" })`;

  async function travels(code: string) {
    const inPage = await open(FAR);
    await rig.run(code);
    return (await inPage("moves")) > 5;
  }

  test("from set_hfactor lasts past the exec, and an action's own comes before it", async () => {
    await rig.run("await api.set_hfactor(3)");
    expect(await travels(CLICK)).toBe(false);
    expect(await travels(`await api.click('button"Far"'); await api.set_hfactor("instant")`)).toBe(true);
  });

  test("that the person chooses comes before the agent's", async () => {
    const choose = async (position: number, meaning: string) => {
      const { click, until, textOf } = atPanel(rig);
      await click(`.segments label:nth-child(${position})`);
      await until(() => textOf(".preferences")).toContain(meaning);
    };
    await choose(2, "Four times");
    const hasTravelled = await travels(CLICK);
    await choose(1, "The agent chooses");
    expect(hasTravelled).toBe(true);
  });

  test("of a widget holds for its steps", async () => {
    rig.routes["/paced.html"] = `<!doctype html>${FAR}`;
    const state = `PageState("Far", { entry: "${rig.origin}/paced.html", transitions: [Transition("go", [Step("click", "Far")])] })`;
    saveWidget(rig.home, "paced.ts", widgetSource(`{ origins: ["${rig.origin}"], hfactor: 3 }`, state));
    await rig.run(`await api.use_widget("paced"); await api.transition("go")`);
    expect(await rig.inPage("paced.html", "moves")).toBeGreaterThan(5);
  });
});

describe("drag", () => {
  const CARDS = `<style>div{width:200px;height:80px}</style><div id="card" role="option">Card</div><div>Gap</div>
    <div id="done" role="region" aria-label="Done">Done</div>`;

  test("drops natively, and is rejected where nothing takes the drop", async () => {
    const inPage = await open(`${CARDS}<script>card.draggable = true; done.ondragover = (e) => e.preventDefault();
      done.ondrop = (e) => hits.push("dropped " + e.isTrusted)</script>`);
    expect(await act(`drag('option"Card"', 'text"Gap"')`)).toMatchObject({ outcome: "rejected" });
    expect(await act(`drag('option"Card"', 'region"Done"')`)).toMatchObject({ outcome: "ok", path: 'option"Card"' });
    expect(await inPage("hits")).toEqual(["dropped true"]);
  });

  test("moves what follows the pointer, and is rejected for what does not", async () => {
    const inPage = await open(
      `${CARDS}<script>card.onpointerdown = () => (onpointerup = (e) => e.target.append(card))</script>`,
    );
    expect(await act(`drag('text"Gap"', 'region"Done"')`)).toMatchObject({ outcome: "rejected" });
    expect(await act(`drag('option"Card"', 'region"Done"')`)).toMatchObject({ outcome: "ok" });
    expect(await inPage("card.parentNode.id")).toBe("done");
  });

  test("presses nothing when the other end is missing", async () => {
    const inPage = await open(`${CARDS}<script>onpointerdown = () => hits.push("down")</script>`);
    expect(await act(`drag('option"Card"', 'region"Later"', { timeout_ms: 100 })`)).toMatchObject({
      outcome: "not_found",
    });
    expect(await inPage("hits")).toEqual([]);
  });
});

test("scroll moves the page, a pane or an app's main pane, and says where it ends", async () => {
  const pane =
    '<div id="log" role="log" aria-label="Log" style="height:200px;overflow:auto"><p style="height:900px">Lines</p></div>';
  let inPage = await open(`${pane}<div style="height:5000px"></div><h2 id="foot">Foot</h2>`);
  await rig.run(`api.scroll({ target: 'log"Log"' }); api.scroll({ pages: 2 }); await api.drain()`);
  expect(await inPage("[log.scrollTop, scrollY > innerHeight]")).toEqual([170, true]);
  await act(`scroll_to('heading"Foot"')`);
  expect(await inPage("foot.getBoundingClientRect().bottom <= innerHeight")).toBe(true);
  expect((await act("scroll()")).note).toMatch(/nothing moved/);
  inPage = await open(pane);
  expect((await act("scroll({ pages: 9 })")).note).toBe("reached the end");
});

test("the CSS verbs act by script, say so, and refuse a selector with several matches", async () => {
  const inPage = await open('<input id="note"><button id="a">A</button><button id="b">B</button>');
  expect(await act('dom_fill("#note", "hello")')).toMatchObject({ outcome: "ok", synthetic: true });
  expect(await act('dom_click("#b")')).toMatchObject({ outcome: "ok", synthetic: true, path: 'button"B"' });
  expect(await act('dom_click("button")')).toMatchObject({ outcome: "ambiguous" });
  expect((await rig.errorOf(`api.dom_click('button"A"')`)).message).toMatch(/not a CSS selector/);
  expect(await inPage("[note.value, hits]")).toEqual(["hello", ["b"]]);
});

test("a button that is aimed at again, after a navigation that came to nothing, is clicked once", async () => {
  rig.routes["/nothing"] = (_request, response) => setTimeout(() => response.writeHead(204).end(), 800);
  await play(rig, {
    page: `<button onclick="slideIn()">Open</button><button id="pay" onclick="log.push('paid')" hidden>Pay</button>
      <script>function slideIn() {
        pay.hidden = false;
        pay.animate({ translate: ["40px", "0"] }, 600);
        setTimeout(() => (location = "/nothing"), 300);
      }</script>`,
    steps: `api.click('button"Open"'); api.click('button"Pay"')`,
    holds: ["log", ["paid"]],
  });
});

test("a page that keeps every event at its window gets one click, and it is reported", () =>
  play(rig, {
    page: `<button>Go</button><script>
      for (const type of ["pointermove", "mousemove", "pointerdown", "mousedown", "pointerup", "mouseup", "click"])
        addEventListener(type, (event) => { event.stopPropagation(); if (type === "click") log.push(type) }, true)</script>`,
    steps: `api.click('button"Go"')`,
    holds: ["log", ["click"]],
  }));

test("a page that has written itself anew, and lost every listener, is still guarded and watched", () =>
  play(rig, {
    page: `<button onclick="setTimeout(rewrite)">Next</button><script>
      function rewrite() {
        document.write('<form onpointerdown="log.push(1)"><input aria-label="Name" required><button>Save</button></form>');
        document.close();
      }</script>`,
    steps: `api.click('button"Next"'); api.click('button"Save"')`,
    record: { outcome: "ok", alert: expect.stringContaining("Name") },
    holds: ["log", [1]],
  }));
