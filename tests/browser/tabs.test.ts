import { beforeAll, expect, test } from "vitest";
import { attachAgent, type Rig, startAll } from "../support/rig.ts";

let rig: Rig;
beforeAll(async () => {
  rig = await startAll();
});

test("a refused drive opens nothing", async () => {
  rig.person.answer = "Deny";
  expect(await rig.thrownBy(`api.drive("${rig.origin}/form.html", { why: "fill it in" })`)).toBe("PermissionError");
  expect(await rig.findTab("form.html")).toBeUndefined();
  rig.person.answer = "Allow";
});

test("drive opens a background tab in the session's group", async () => {
  const opened = await rig.drive("form.html");
  expect(opened).toMatchObject({ url: `${rig.origin}/form.html`, title: "Form" });
  const group = `chrome.tabs.get(${opened.tab}).then(async (tab) => [tab.active, (await chrome.tabGroups.get(tab.groupId)).title])`;
  await expect.poll(() => rig.inPanel(group)).toEqual([false, "Widgeon · test-agent"]);
});

test("tabs, use_tab and close_tab move between the session's own tabs", async () => {
  const [first] = await rig.run("return api.tabs()");
  const second = await rig.drive("console.html");
  expect(await rig.run("return (await api.tabs()).map((tab) => tab.current)")).toEqual([false, true]);
  expect(await rig.run(`await api.use_tab(${first.tab}); return api.close_tab()`)).toEqual({
    closed: first.tab,
    current: second.tab,
  });
  await expect.poll(() => rig.findTab("form.html")).toBeUndefined();
});

test("another session's tab and the person's tabs do not exist for a session", async () => {
  const other = await attachAgent(rig);
  expect(await other.run("return api.tabs()")).toEqual([]);
  for (const { id } of await rig.inPanel("chrome.tabs.query({})")) {
    expect(await other.thrownBy(`api.use_tab(${id})`)).toBe("NoTab");
    expect(await other.thrownBy(`api.close_tab(${id})`)).toBe("NoTab");
  }
});

test("a redirect to a site that is not allowed shows only its origin", async () => {
  rig.routes["/away"] = (_request, response) =>
    response.writeHead(302, { location: `${rig.otherOrigin}/form.html?code=1` }).end();
  expect(await rig.drive("/away")).toMatchObject({ url: rig.otherOrigin, title: "" });
});

test.each([
  ["hangs up", (request) => request.destroy(), /did not load: net::/],
  ["has no content", (_request, response) => response.writeHead(204).end(), /no content/],
])("a server that %s gives an error and leaves no tab", async (_what, route, message) => {
  rig.routes["/broken"] = route;
  const before = await rig.run("return (await api.tabs()).length");
  expect((await rig.errorOf(`api.drive("${rig.origin}/broken", { why: "look" })`)).message).toMatch(message);
  expect(await rig.run("return (await api.tabs()).length")).toBe(before);
});

test("a page that redirects by script, or opens an alert as it loads, still arrives", async () => {
  rig.routes["/hop"] = "<script>location.replace('/form.html')</script>";
  await rig.drive("/hop");
  await expect.poll(() => rig.run("return (await api.tabs()).at(-1).title")).toBe("Form");
  rig.routes["/greets"] = "<script>alert('Hello')</script>";
  expect((await rig.drive("/greets")).url).toContain("/greets");
  expect(await rig.run("return api.close_tab()")).toHaveProperty("closed");
});

test("close_tab on a page with unsaved work leaves the choice to the agent", async () => {
  const inPage = await rig.open(`<script>onbeforeunload = (event) => event.preventDefault()</script>
    <label>Draft <input></label>`);
  await rig.run(`await api.type_text('textbox"Draft"', "unsaved")`);
  const refusal = { name: "DialogOpen", message: expect.stringContaining("api.dialog") };
  expect(await rig.errorOf("api.close_tab()")).toMatchObject(refusal);
  expect(await rig.run("return api.dialog({ accept: false })")).toMatchObject({ outcome: "ok" });
  expect(await inPage('document.querySelector("input").value')).toBe("unsaved");

  expect(await rig.errorOf("api.close_tab()")).toMatchObject(refusal);
  expect(await rig.errorOf("api.close_tab()")).toMatchObject(refusal);
  expect(await rig.run("return api.dialog({ accept: true })")).toMatchObject({ outcome: "ok" });
  await expect.poll(() => rig.run("return api.tabs()")).toEqual([]);
});
