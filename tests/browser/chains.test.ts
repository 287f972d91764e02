import fs from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { filesUnder, type Rig, startAll } from "../support/rig.ts";

let rig: Rig;
beforeAll(async () => {
  rig = await startAll();
});

const act = (call: string) => rig.run(`return api.${call}`);
const outcomes = (code: string) => rig.run(`${code}; return (await api.drain()).actions.map(({ outcome }) => outcome)`);
const slowly =
  (body: string, ms = 250) =>
  (_request, response) =>
    setTimeout(() => response.writeHead(200, { "content-type": "text/html" }).end(body), ms);
const COUNTER = '<script>count = 0</script><button onclick="count++">Add</button>';

describe("a chain", () => {
  test("skips the rest after a failure, until it is drained", async () => {
    const inPage = await rig.open(COUNTER);
    const miss = `await api.click('button"Nope"', { timeout_ms: 0 })`;
    const skipped = await rig.run(`${miss}; return api.click('button"Add"')`);
    expect(skipped).toMatchObject({ outcome: "skipped", message: expect.stringContaining("drain") });
    expect(await outcomes(`${miss}; await api.drain(); api.click('button"Add"')`)).toEqual(["ok"]);
    expect(await outcomes(`api.chain({ on_error: "continue" }); ${miss}; api.click('button"Add"')`)).toEqual([
      "not_found",
      "ok",
    ]);
    expect(await inPage("count")).toBe(2);
  });

  test("gives an early action's record while later ones still wait", async () => {
    const inPage = await rig.open(COUNTER);
    const running =
      outcomes(`const first = api.click('button"Add"'); api.wait_for('button"Late"'); api.click('button"Late"');
      await first; await api.handoff("the first click is done")`);
    const isTold = (file: string) => fs.readFileSync(file, "utf8").includes("the first click is done");
    await expect.poll(() => filesUnder(rig.home).some(isTold)).toBe(true);
    await inPage(`document.body.innerHTML = "<button>Late</button>"`);
    expect(await running).toEqual(["ok", "ok", "ok"]);
  });

  test("has one budget for all its actions", async () => {
    await rig.open(COUNTER);
    const code = `api.chain({ batch_ms: 200, on_error: "continue" }); api.click('button"Nope"'); api.click('button"Add"')`;
    expect(await outcomes(code)).toEqual(["not_found", "timeout"]);
  });

  test("that has ended lends nothing to a transition in the next exec", async () => {
    await rig.open(COUNTER);
    const state = `PageState("Counter", { transitions: [Transition("go", [Step("click", 'button"Add"')])] })`;
    const [, landing] = await Promise.all([
      rig.run(`await api.chain({ batch_ms: 1 })`),
      rig.run(`return api.transition("go", {}, { registry: Registry().add(${state}) })`),
    ]);
    expect(landing.name).toBe("Counter");
  });

  test("lends its budget to a transition", async () => {
    await rig.open(COUNTER);
    const state = `PageState("Counter", { transitions: [Transition("go", [Step("click", 'button"Add"')])] })`;
    const go = `api.transition("go", {}, { registry: Registry().add(${state}) })`;
    expect((await rig.errorOf(`(api.chain({ batch_ms: 0 }), ${go})`)).message).toContain("has used its 0 ms");
    expect(await rig.errorOf(go)).toBeNull();
  });

  test("prints a failure that the code never looked at", async () => {
    await rig.open(COUNTER);
    expect(await rig.exec(`api.click('button"Ad"', { timeout_ms: 0 }); return "done"`)).toMatch(
      /not_found[\s\S]*button"Add"/,
    );
  });

  test("lets a read see what the actions before it did", async () => {
    await rig.open('<button onclick="this.textContent = `Pressed`">Press</button>');
    expect(await rig.run(`api.click("button"); return (await api.read("button")).text`)).toBe("Pressed");
  });
});

describe("the old page is never raced", () => {
  const step = (number: number, body: string) => `<h1>Step ${number}</h1>${body}`;
  const TWICE = `api.click('button"Next"'); api.click('button"Next"')`;
  const heading = () => rig.run('return (await api.read("heading")).text');

  test.each([
    ["a form", '<form action="/two"><button>Next</button></form>'],
    ["a script", `<button onclick="location = '/two'">Next</button>`],
    ["a timer", `<button onclick="setTimeout(() => location = '/two')">Next</button>`],
    ["a request", `<button onclick="fetch('/slow').then(() => location = '/two')">Next</button>`],
  ])("after a navigation by %s", async (_how, body) => {
    rig.routes["/slow"] = slowly("");
    rig.routes["/two"] = slowly(step(2, '<form action="/three"><button>Next</button></form>'));
    rig.routes["/three"] = step(3, "");
    await rig.open(step(1, body));
    const { actions } = await rig.run(`${TWICE}; return api.drain()`);
    expect(actions.map(({ navigation }) => new URL(navigation).pathname)).toEqual(["/two", "/three"]);
    expect(await heading()).toBe("Step 3");
  });

  test.each([
    ["drawn late", "history.pushState(0, '', '/step' + n); setTimeout(() => draw(n), 150)"],
    ["loaded first", "fetch('/slow').then(() => { history.pushState(0, '', '#/step' + n); draw(n) })"],
  ])("after a change of route that is %s", async (_how, go) => {
    rig.routes["/slow"] = slowly("");
    await rig.open(`<main></main><script>function draw(at) { const n = at + 1;
      document.querySelector("main").innerHTML = "<h1>Step " + at + "</h1><button>Next</button>";
      document.querySelector("button").onclick = () => { ${go} } } draw(1)</script>`);
    expect(await outcomes(TWICE)).toEqual(["ok", "ok"]);
    expect(await heading()).toBe("Step 3");
  });

  test.each(["origin", "otherOrigin"])("after a navigation in a frame of this %s", async (site) => {
    rig.routes["/one"] = step(1, '<form action="/two"><button>Next</button></form>');
    rig.routes["/two"] = slowly(step(2, '<form action="/three"><button>Next</button></form>'));
    rig.routes["/three"] = step(3, "");
    await rig.open(`<iframe src="${rig[site]}/one"></iframe>`);
    expect(await outcomes(TWICE)).toEqual(["ok", "ok"]);
    expect(await heading()).toBe("Step 3");
  });
});

describe("a request in a frame from another site", () => {
  const framing = (url: string) => `<iframe src="${url}" width=500 height=300></iframe>`;

  test.each(["/inner", "/nesting"])("is awaited by the click that starts it, in %s", async (page) => {
    rig.routes["/save"] = slowly("Name is taken");
    rig.routes["/inner"] = `<p role="alert" id="note"></p>
      <button onclick="fetch('/save').then((r) => r.text()).then((text) => note.append(text))">Save</button>`;
    rig.routes["/nesting"] = framing(`${rig.origin}/inner`);
    await rig.open(framing(rig.otherOrigin + page));
    expect(await act(`click('button"Save"')`)).toMatchObject({ outcome: "ok", alert: "Name is taken" });
  });
});

describe("a record says what its action caused", () => {
  test("an alert that follows a request, but not one from before", async () => {
    rig.routes["/save"] = slowly("Name is taken");
    await rig.open(`<p role="alert">Welcome</p><button onclick="fetch('/save').then((r) => r.text()).then((text) =>
      document.body.insertAdjacentHTML('beforeend', '<div><p role=alert>' + text))">Save</button>`);
    expect(await act(`click('button"Save"')`)).toMatchObject({ outcome: "ok", alert: "Name is taken" });
  });

  test("an alert on the next page, and a form's own complaint", async () => {
    rig.routes["/refused"] = '<p role="alert">Wrong password</p>';
    await rig.open('<form action="/refused"><label>Email <input required></label><button>Go</button></form>');
    expect((await act('click("button")')).alert).toMatch(/^Email: \w/);
    await act('type_text("textbox", "a")');
    expect((await act('click("button")')).alert).toBe("Wrong password");
  });

  test("a popup, which does not become the current tab", async () => {
    await rig.open('<h1>Opener</h1><a href="/form.html" target="_blank">Open</a>');
    expect((await act('click("link")')).tab).toMatchObject({ url: `${rig.origin}/form.html` });
    expect((await act('read("heading")')).text).toBe("Opener");
  });

  test("only the origin of a site that is not yet allowed", async () => {
    const elsewhere = rig.origin.replace("127.0.0.1", "elsewhere.localhost");
    await rig.open(`<a href="${elsewhere}/form.html?private">Leave</a>`);
    const presses = rig.person.presses;
    expect(await act('click("link")')).toMatchObject({ outcome: "ok", navigation: elsewhere });
    expect(rig.person.presses).toBe(presses);
  });

  test("a closed tab", async () => {
    rig.routes["/popup"] = '<button onclick="window.close()">Finish</button>';
    await rig.open(`<button onclick="window.open('/popup')">Begin</button>`);
    const { tab } = await act('click("button")');
    expect(await rig.run(`await api.use_tab(${tab.tab}); return api.click('button"Finish"')`)).toMatchObject({
      outcome: "ok",
    });
    await expect.poll(() => rig.run("return (await api.tabs()).length")).toBe(1);
  });

  test("nothing for a worker's script, whose end the page never hears", async () => {
    rig.routes["/worker.js"] = (_request, response) =>
      response.writeHead(200, { "content-type": "text/javascript" }).end();
    await rig.open(`<button onclick="new SharedWorker('/worker.js', String(Math.random()))">Start</button>`);
    // Eight requests that were each waited out would use up the chain's time.
    expect(await outcomes('api.click("button");'.repeat(8))).toEqual(Array(8).fill("ok"));
  });

  test("nothing, in good time, for a request that never ends", async () => {
    rig.routes["/stream"] = (_request, response) => response.writeHead(200).write("a".repeat(2000));
    rig.routes["/empty"] = (_request, response) => response.writeHead(204).end();
    await rig.open(`<button onclick="fetch('/stream')">Listen</button><a href="/empty">Nothing</a>`);
    const { actions } = await rig.run(
      'api.click("button"); api.click("link"); api.click("button"); return api.drain()',
    );
    expect(actions.map(({ outcome, navigation, note }) => [outcome, navigation, note].join())).toEqual([
      "ok,,",
      "ok,,",
      "ok,,",
    ]);
  });
});

describe("navigate, back and reload", () => {
  test("load pages and say where they went", async () => {
    let loads = 0;
    rig.routes["/counted"] = (_request, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end(`<h1>Load ${++loads}</h1>`);
    await rig.open("<h1>First</h1>");
    expect(await act("back()")).toMatchObject({ outcome: "not_found" });
    expect(await act('navigate("/counted")')).toMatchObject({ outcome: "ok", navigation: `${rig.origin}/counted` });
    expect(await rig.run('api.reload(); return (await api.read("heading")).text')).toBe("Load 2");
    expect(await outcomes('api.navigate("#part"); api.back(); api.back()')).toEqual(["ok", "ok", "ok"]);
    expect((await act('read("heading")')).text).toBe("First");
  });

  test("name what went wrong, and the tab can be used again", async () => {
    rig.routes["/cut"] = (request) => request.destroy();
    rig.routes["/never"] = () => {};
    await rig.open("<h1>First</h1>");
    expect(await act('navigate("/missing")')).toMatchObject({ outcome: "ok", note: "HTTP 404" });
    expect(await act('navigate("/cut")')).toMatchObject({
      outcome: "rejected",
      message: expect.stringContaining("net::ERR_"),
    });
    expect(await act('navigate("/form.html")')).toMatchObject({ outcome: "ok" });
    expect(await act('navigate("/never", { timeout_ms: 200 })')).toMatchObject({ outcome: "timeout" });
    expect(await act(`type_text('textbox"Field 01"', "still here")`)).toMatchObject({ outcome: "ok" });
  });

  test.each(["javascript:alert(1)", "file:///etc/hostname", "chrome://settings"])("refuse %s", async (url) => {
    await rig.open("<h1>First</h1>");
    expect((await rig.errorOf(`api.navigate("${url}")`)).message).toMatch(/not an http or https address/);
  });
});

describe("a page's own dialog", () => {
  test("blocks other actions until it is answered, and is never accepted unasked", async () => {
    const inPage = await rig.open(`<button onclick="answer = prompt('Name?', 'draft')">Rename</button>`);
    expect(await act('click("button")')).toMatchObject({ outcome: "ok", dialog: { type: "prompt", text: "Name?" } });
    expect(await act('click("button")')).toMatchObject({ outcome: "dialog_open" });
    expect(await act('dialog({ accept: true, text: "final" })')).toMatchObject({ outcome: "ok" });
    expect(await inPage("answer")).toBe("final");
    expect(await outcomes('api.click("button"); api.dialog({ accept: false })')).toEqual(["ok", "ok"]);
    expect(await inPage("answer")).toBe(null);
    expect(await act("dialog({ accept: true, timeout_ms: 0 })")).toMatchObject({ outcome: "not_found" });
  });

  test("may lead to another, and that to a new page", async () => {
    rig.routes["/gone"] = slowly("<h1>Gone</h1>");
    await rig.open(
      `<form action="/gone" onsubmit="return confirm('Sure?') && confirm('Really?')"><button>Erase</button></form>`,
    );
    const { actions } = await rig.run(
      'api.click("button"); api.dialog({ accept: true }); api.dialog({ accept: true }); return api.drain()',
    );
    expect(actions.map(({ dialog, navigation }) => dialog?.text ?? navigation)).toEqual([
      "Sure?",
      "Really?",
      `${rig.origin}/gone?`,
    ]);
  });

  test("may hold back a navigation", async () => {
    await rig.open(
      "<h1>Draft</h1><button>Edit</button><script>onbeforeunload = (event) => event.preventDefault()</script>",
    );
    await act('click("button")');
    expect((await act('navigate("/form.html")')).dialog).toMatchObject({ type: "beforeunload" });
    expect(await rig.run('api.dialog({ accept: false }); return (await api.read("heading")).text')).toBe("Draft");
    expect(await outcomes('api.navigate("/form.html"); api.dialog({ accept: true })')).toEqual(["ok", "ok"]);
    expect((await act("get_state()")).url).toBe(`${rig.origin}/form.html`);
  });
});

describe("waiting", () => {
  const LATER = `<p id="busy">Working</p><button id="next" disabled>Next</button><script>function finish() {
    setTimeout(() => { busy.remove(); next.disabled = false; document.body.insertAdjacentHTML("beforeend", "<h2>Done</h2><h2>Done</h2>") }, 150) }</script>`;

  test.each([
    [`wait_for('heading"Done"', {`, "not_found"],
    [`wait_for('button"Next"', { condition: "enabled",`, "disabled"],
    [`wait_for('text"Working"', { condition: "gone",`, "timeout"],
    [`wait_for_element("h2", {`, "not_found"],
    [`wait_for_element("#next", { condition: "enabled",`, "disabled"],
    [`wait_for_element("#busy", { condition: "gone",`, "timeout"],
  ])("%s … } fails until it is so", async (call, outcome) => {
    const inPage = await rig.open(LATER);
    expect(await act(`${call} timeout_ms: 50 })`)).toMatchObject({ outcome });
    await inPage("finish()");
    expect(await act(`${call} })`)).toMatchObject({ outcome: "ok" });
  });

  test("wait_stable ends when the page does, and gives up on one that never rests", async () => {
    const inPage = await rig.open("<p id=n>0</p><script>ticker = setInterval(() => n.textContent++, 20)</script>");
    expect(await act("wait_stable({ timeout_ms: 300 })")).toMatchObject({ outcome: "timeout" });
    await inPage("clearInterval(ticker)");
    expect(await act("wait_stable()")).toMatchObject({ outcome: "ok" });
  });
});
