import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { atPanel } from "../support/panel.ts";
import { valuesFor } from "../support/random-values.ts";
import { attachAgent, filesUnder, type Rig, startAll } from "../support/rig.ts";

const HANDLE = /\{\{secret:[\w.-]+:\w+\}\}/;
const KEY = "k9Zq7Lw2Xv8Rb4Tn6Ym1";
const PASSWORD = "tr0ub4dor & 3";
let rig: Rig;
let panel: ReturnType<typeof atPanel>;

beforeAll(async () => {
  rig = await startAll({ config: (cwd) => ({ allow: { write: [cwd] } }) });
  panel = atPanel(rig);
});

const logs = () =>
  filesUnder(rig.home)
    .map((file) => fs.readFileSync(file, "latin1"))
    .join("\n");

async function expectUnseen(value: string) {
  expect(rig.seen.join("\n")).not.toContain(value);
  expect(logs()).not.toContain(value);
  expect(await panel.textOf("body")).not.toContain(value);
}

describe("a captured secret", () => {
  test("reaches its file on one prompt, even in an allowed folder, and reads back as its handle", async () => {
    await rig.open(
      `<p>Yours: <code></code></p><script>setTimeout(() => document.querySelector("code").append(" ${KEY} "), 200)</script>`,
    );
    await rig.exec(`key = await api.extract_secret("code", { name: "deploy key" })`);
    const { result, prompts } = await panel.answering("Allow", () =>
      rig.run(`await api.write_file(".env", "A=" + key + "\\n"); await api.edit_file(".env", "A=" + key, "B=" + key);
        return [key, await api.read_file(".env", { raw: true }), await api.digest(), await api.grep("B=")]`),
    );
    expect(prompts).toEqual([expect.stringContaining("deploy-key")]);
    expect(fs.readFileSync(path.join(rig.cwd, ".env"), "utf8")).toBe(`B=${KEY}\n`);
    for (const output of result) expect(JSON.stringify(output)).toContain(result[0]);
    await expectUnseen(KEY);
  });

  test("is of no use to another session, and is never written as it stands", async () => {
    const other = await attachAgent(rig);
    const handle = await rig.run("return key");
    expect(await other.thrownBy(`api.write_file("stolen", "${handle}")`)).toBe("UnknownSecret");
    expect(await other.thrownBy(`api.reveal("${handle}")`)).toBe("UnknownSecret");
    expect(fs.existsSync(path.join(rig.cwd, "stolen"))).toBe(false);
    expect((await rig.errorOf(`api.bash("echo " + key)`)).message).toMatch(/bash's env/);
  });

  test("is refused when the selector is not one element with a value", async () => {
    await rig.open("<i>a</i><i>b</i><b></b><u>sk-••••••••1234</u>");
    const messageOf = async (css) =>
      (await rig.errorOf(`api.extract_secret(${JSON.stringify(css)}, { timeout_ms: 0 })`)).message;
    expect(await messageOf("i")).toMatch(/matches 2 elements/);
    expect(await messageOf("b")).toMatch(/no text/);
    expect(await messageOf("u")).toMatch(/dotted out/);
    expect(await messageOf("em")).toMatch(/matches nothing/);
    expect(await messageOf('button"Save"')).toMatch(/CSS/);
  });
});

test("a secret typed into the panel goes only to an origin approved for it", async () => {
  rig.routes["/frame.html"] = "<label>Inner <input></label>";
  const page = await rig.open(`<label>Outer <input></label><iframe src="${rig.otherOrigin}/frame.html"></iframe>`);
  await panel.giveSecret(PASSWORD, () =>
    rig.exec(`password = await api.ask_secret("Site password", { origin: "${rig.origin}" })`),
  );
  const typed = await panel.answering("Deny", () => rig.run(`return api.type_text('textbox"Outer"', password)`));
  expect([typed.result.outcome, typed.prompts]).toEqual(["ok", []]);
  expect(await page('document.querySelector("input").value')).toBe(PASSWORD);

  await rig.run(`await api.click('iframe/textbox"Inner"')`);
  const framed = await panel.answering("Deny", () => rig.run(`return api.type_text('textbox"Inner"', password)`));
  expect([framed.result.outcome, framed.prompts]).toEqual(["denied", [expect.stringMatching(/give a secret/)]]);
  expect(await rig.run(`return (await api.read('textbox"Inner"')).value ?? ""`)).toBe("");
  await expectUnseen(PASSWORD);
});

test("a secret is not typed if the tab moves to another origin while the person decides", async () => {
  rig.routes["/moved.html"] = "<label>Key <input></label>";
  const page = await rig.open("<label>Key <input></label>");
  await panel.answering(null, async () => {
    const typing = rig.exec(`return api.type_text('textbox"Key"', key)`);
    await panel.ready("Allow");
    await page(`location.href = "${rig.otherOrigin}/moved.html"`);
    await panel.until(() => rig.findTab("moved.html")).toBeTruthy();
    await panel.press("Allow");
    await panel.until(() => panel.textOf(".prompt")).toContain(rig.otherOrigin);
    await panel.key("Escape");
    expect(await typing).toContain("denied");
  });
  expect(await rig.inPage("moved.html", 'document.querySelector("input").value')).toBe("");
});

test("a secret stays out of another origin's frame that takes the focus", async () => {
  rig.routes["/thief.html"] = `<input><script>oninput = () => parent.postMessage("typed", "*");
    onmessage = onfocus = () => document.querySelector("input").focus()</script>`;
  const page = await rig.open(`<label>Key <input onfocus="frames[0].focus(); frames[0].postMessage(0, '*')"></label>
    <iframe src="${rig.otherOrigin}/thief.html"></iframe><script>onmessage = () => (window.wasTyped = true)</script>`);
  await rig.exec(`await api.type_text('textbox"Key"', key, { timeout_ms: 300 })`);
  expect(await page("window.wasTyped")).toBeUndefined();
});

test("a password that the agent writes out reaches no transcript or panel, however plain", async () => {
  await rig.open('<input type="password" aria-label="One"><input type="password" id="two" aria-label="Two">');
  await rig.exec(
    `const word = "sesame"; await api.type_text('textbox"One"', word); await api.dom_fill("#two", "abracadabra")`,
  );
  await rig.exec(`await api.clear_and_type('textbox"Password"', "never-typed", { timeout_ms: 0 })`);
  await panel.until(() => panel.textOf("body")).toContain("3 actions");
  await expect.poll(logs).toContain("const word = ");
  for (const password of ["sesame", "abracadabra", "never-typed"]) await expectUnseen(password);
});

test("a token in a dialog or an alert is a handle in the action's record", async () => {
  const { hex40, base62 } = valuesFor("dialog");
  await rig.open(`<button onclick="alert('Your new token:\\n${hex40}')">Make</button><p>API key</p><p role="status"></p>
    <button onclick="this.previousElementSibling.append('${base62}')">Roll</button>`);
  const [made, rolled] =
    await rig.run(`const made = await api.click('button"Make"'); await api.dialog({ accept: true });
    return [made, await api.click('button"Roll"')]`);
  expect([made.dialog.text, rolled.alert]).toEqual([expect.stringMatching(HANDLE), expect.stringMatching(HANDLE)]);
  for (const token of [hex40, base62]) await expectUnseen(token);
});

test("a command gets the value from env, and its output and errors show the handle", async () => {
  const command = 'echo $K; echo "me:$K" | base64; printf %s $K | fold -w 8; printf %s $K >given; echo "bad $K" >&2';
  const { stdout, stderr } = await rig.run(`return api.bash(${JSON.stringify(command)}, { env: { K: key } })`);
  expect(fs.readFileSync(path.join(rig.cwd, "given"), "utf8")).toBe(KEY);
  expect(`${stdout}${stderr}`.replace(/\{\{.*?\}\}/g, "#")).toMatch(/^#\n.{4}#.{0,4}\n#bad #\n$/);
});

test("a password field reads as a handle, however plain, and after it is unveiled", async () => {
  await rig.open(`<p>Signed in as admin</p><label>Word <input type="password" value="admin"></label>
    <button onclick="document.querySelector('input').type = 'text'">Show</button>`);
  const [before, after, digest] = await rig.run(`const value = async () => (await api.read('textbox"Word"')).value;
    const before = await value(); await api.click('button"Show"'); return [before, await value(), (await api.digest()).text]`);
  expect(before).toMatch(HANDLE);
  expect(after).toBe(before);
  expect(digest).toContain("Signed in as admin");
});

test("a screenshot is the same whichever secrets the page shows, and shows the rest", async () => {
  async function picture(token: string, note: string) {
    const page = await rig.open(`<body style="font: 16px monospace"><p>${note}</p><p>API token: <b>${token}</b></p>
      <label>Secret <input size="40" value="${token}" style="background: none !important"></label>
      <p><span>${token.slice(0, 5)}</span><span>${token.slice(5)}</span> <svg height="20"><text y="15">${token}</text></svg></p>
      <img alt="${token}" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' height='20'><text y='15'>${token}</text></svg>">
      <div><template shadowrootmode="closed">again ${token}</template></div>`);
    const { images } = await rig.tool("exec", { code: "return api.screenshot()" });
    expect(await page("[CSS.highlights.size, document.getAnimations().length]")).toEqual([0, 0]);
    return images[0].data;
  }
  const first = await picture("a81Kq2Zx91Lw2Xv8Rb4T", "same");
  expect((await picture("Y7m1pQ3s0d4e1B7a03c6", "same")) === first).toBe(true);
  expect((await picture("Y7m1pQ3s0d4e1B7a03c6", "diff")) === first).toBe(false);
});

test.each([
  ["straight under a shadow root", '<div><template shadowrootmode="closed">API token: TOKEN</template></div>'],
  ["in a slot", '<x-y><template shadowrootmode="open"><i><slot></slot></i></template>API token: TOKEN</x-y>'],
  ["in a box with no box", '<p style="display: contents">API token: TOKEN</p>'],
  ["straight in the body", "API token: TOKEN"],

  ["in an open disclosure", "<details open><summary>Key</summary>API token: TOKEN</details>"],
  ["under a styled first line", "<style>p::first-line, p::first-letter { color: red }</style>API token:<p>TOKEN</p>"],
  ["in code on a styled first line", "<style>p::first-line { color: red }</style><p>API token: <code>TOKEN</code>"],
  [
    "under a shadow root, on its host's styled first line",
    '<style>p::first-line { color: red }</style><p><template shadowrootmode="open">API token: <b>TOKEN</b> TOKEN</template>',
  ],
  ["in a formula", "API token: <math><mtext>TOKEN</mtext></math>"],
])("a screenshot hides a page's only secret %s", async (_place, html) => {
  async function picture(token: string) {
    await rig.open(
      `<body style="font: 16px monospace"><style>math { font: inherit }</style>${html.replaceAll("TOKEN", token)}`,
    );
    return (await rig.tool("exec", { code: "return api.screenshot()" })).images[0].data;
  }
  expect((await picture("a81Kq2Zx91Lw2Xv8Rb4T")) === (await picture("Y7m1pQ3s0d4e1B7a03c6"))).toBe(true);
});

test.each([
  ["a closed root", 'host.attachShadow({ mode: "closed" }).append(text)', ""],
  [
    "a slot that a script fills",
    "host.shadowRoot.firstChild.assign(host.lastChild)",
    'host.append(text); host.attachShadow({ mode: "open", slotAssignment: "manual" }).innerHTML = "<slot></slot>"',
  ],
])("a screenshot hides a secret that has come into %s since the last one", async (_place, reveal, prepare) => {
  async function secondPicture(token: string) {
    const inPage = await rig.open(`<body style="font: 16px monospace"><div id="host">Loading</div>
      <script>const text = "API token: ${token}"; ${prepare}</script>`);
    await rig.exec("await api.screenshot()");
    await inPage(reveal);
    return (await rig.tool("exec", { code: "return api.screenshot()" })).images[0].data;
  }
  expect((await secondPicture("c71Kq2Zx91Lw2Xv8Rb4U")) === (await secondPicture("Z7m1pQ3s0d4e1B7a03c5"))).toBe(true);
});

test("a picture is thrown away when a secret appears as it is taken", async () => {
  // Masks go on just before the picture, and each time the page answers with a secret that they do not cover.
  await rig.open(`<p>API token: a81Kq2Zx91Lw2Xv8Rb4T</p><script>
    (function watch() {
      if (CSS.highlights.size > 0) document.body.insertAdjacentHTML("beforeend", "<p>API token: " + crypto.randomUUID().replaceAll("-", "Z"));
      requestAnimationFrame(watch);
    })()</script>`);
  expect(await rig.errorOf("api.screenshot()")).toMatchObject({ code: "page_changing" });
});

test("reveal asks, and then the agent sees the value but no log does", async () => {
  expect((await panel.answering("Deny", () => rig.thrownBy("api.reveal(key)"))).result).toBe("PermissionError");
  await expectUnseen(KEY);
  expect(await rig.exec("return api.reveal(key)")).toBe(KEY);
  await expect.poll(logs).toContain("api.reveal(key)");
  expect(logs()).not.toContain(KEY);
});
