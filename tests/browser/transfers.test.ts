import fs from "node:fs";
import path from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { profileSavingTo } from "../support/browser.ts";
import { type Rig, scratchFolder, startAll } from "../support/rig.ts";

let rig: Rig;
const downloads = scratchFolder();
beforeAll(async () => {
  rig = await startAll({ profile: profileSavingTo(downloads) });
  fs.writeFileSync(at("prix d'été.csv"), "clou,2\r\n");
  fs.writeFileSync(at("empty.txt"), "");
});
beforeEach(() => {
  rig.person.answer = "Allow";
});

const at = (name: string) => path.join(rig.cwd, name);
const act = (call: string) => rig.run(`return api.${call}`);

describe("upload", () => {
  const TAKE = `<script>got = []; async function take(files) {
    document.body.append("Added"); for (const file of files) got.push([file.name, file.type, await file.text()]) }</script>`;
  const PRICES = ["prix d'été.csv", "text/csv", "clou,2\r\n"];
  const upload = (paths = `"prix d'été.csv"`) => act(`upload(api.find({ like: "attach" }), ${paths})`);

  test.each([
    ["an input", '<input type="file" aria-label="Attach" onchange="take(files)">'],
    ["a label", '<label>Attach<input type="file" hidden onchange="take(files)"></label>'],
    [
      "a button whose input is never in the page",
      `<button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => take(i.files); i.click()">Attach</button>`,
    ],
    [
      "a button whose input is in a closed shadow root",
      `<div id="host"></div><script>const root = host.attachShadow({ mode: "closed" });
        root.innerHTML = '<button onclick="nextSibling.click()">Attach</button><input type="file" hidden onchange="take(files)">'</script>`,
    ],
    [
      "a drop zone",
      '<div ondragover="event.preventDefault()" ondrop="event.preventDefault(); take(event.dataTransfer.files)">Attach</div>',
    ],
  ])("gives a file to %s", async (_what, html) => {
    const inPage = await rig.open(TAKE + html);
    expect(await upload()).toMatchObject({ outcome: "ok", synthetic: true });
    await expect.poll(() => inPage("got")).toEqual([PRICES]);
    expect(rig.person.saw.at(-1)).toContain(`${at("prix d'été.csv")} (8 bytes)`);
  });

  test("gives a file to a button in another site's frame, whose input is never in the page", async () => {
    rig.routes["/attach.html"] = `<script>const input = document.createElement("input"); input.type = "file";
      input.onchange = () => parent.postMessage(input.files[0].name, "*")</script><button onclick="input.click()">Attach</button>`;
    const inPage = await rig.open(`<iframe src="${rig.otherOrigin}/attach.html"></iframe>
      <script>got = []; onmessage = ({ data }) => got.push(data)</script>`);
    expect([(await upload()).outcome, (await upload("'empty.txt'")).outcome]).toEqual(["ok", "ok"]);
    await expect.poll(() => inPage("got")).toEqual([PRICES[0], "empty.txt"]);
  });

  test("gives several files only to an input that takes several", async () => {
    const inPage = await rig.open(`${TAKE}<input id="box" type="file" aria-label="Attach" onchange="take(files)">`);
    const both = `["prix d'été.csv", "empty.txt"]`;
    expect(await upload(both)).toMatchObject({ outcome: "rejected", message: "It takes one file at a time." });
    await inPage("box.multiple = true");
    await upload(both);
    await expect.poll(() => inPage("got")).toEqual([PRICES, ["empty.txt", "text/plain", ""]]);
  });

  test("does nothing when denied, and is rejected by what takes no file", async () => {
    const inPage = await rig.open('<script>clicks = 0</script><button onclick="clicks++">Attach</button>');
    rig.person.answer = "Deny";
    expect(await upload()).toMatchObject({ outcome: "denied" });
    expect(await inPage("clicks")).toBe(0);
    rig.person.answer = "Allow";
    expect(await upload()).toMatchObject({ outcome: "rejected" });
  });

  test("names a missing file or a folder, and shows the person where a link leads", async () => {
    await rig.open('<input type="file" aria-label="Attach">');
    expect(await rig.thrownBy('api.upload("button", "none.txt")')).toBe("FileNotFoundError");
    expect((await upload('"."')).message).toMatch(/not a regular file/);
    fs.symlinkSync(at("empty.txt"), at("harmless.txt"));
    await upload('"harmless.txt"');
    expect(rig.person.saw.at(-1)).toContain(at("empty.txt"));
  });

  test("refuses a file that changed while the prompt was open", async () => {
    const inPage = await rig.open(`${TAKE}<input type="file" aria-label="Attach" onchange="take(files)">`);
    fs.writeFileSync(at("notes.txt"), "public");
    rig.person.answer = null;
    const record = upload('"notes.txt"');
    await expect.poll(() => rig.inPanel("document.body.innerText")).toContain("notes.txt");
    fs.writeFileSync(at("notes.txt"), "private now");
    rig.person.answer = "Allow";
    expect(await record).toMatchObject({ ok: false, message: expect.stringContaining("changed") });
    expect(await inPage("got")).toEqual([]);
  });

  test("is suggested by a click that opens a file chooser", async () => {
    await rig.open('<input type="file" aria-label="Attach">');
    expect((await act('click("button")')).note).toMatch(/api\.upload/);
  });
});

describe("download", () => {
  beforeAll(() => {
    rig.routes["/report"] = (_request, response) =>
      response.writeHead(200, { "content-disposition": 'attachment; filename="report.csv"' }).end("a,b\n");
  });
  const download = (to: string, more = "") => act(`download(api.find({ like: "export" }), { to: "${to}", ${more} })`);

  test.each([
    ["link", '<a href="/report">Export</a>'],
    ["link to a new tab", '<a href="/report" target="_blank">Export</a>'],
    [
      "blob",
      `<button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['a,b\\n'])), download: 'report.csv' }).click()">Export</button>`,
    ],
  ])("saves what a %s gives, and leaves no copy behind", async (kind, html) => {
    await rig.open(html);
    const file = at(`${kind}/report.csv`);
    expect(await download(`${kind}/`)).toMatchObject({ outcome: "ok", download: { path: file, bytes: 4 } });
    expect(fs.readFileSync(file, "utf8")).toBe("a,b\n");
    expect(rig.person.saw.at(-1)).toContain(file);
    expect(fs.readdirSync(downloads)).toEqual([]);
  });

  test("replaces only a file that is named, and says so in the prompt", async () => {
    await rig.open('<a href="/report">Export</a>');
    fs.writeFileSync(at("report.csv"), "mine");
    expect((await download(".")).download.path).toBe(at("report (1).csv"));
    expect(fs.readFileSync(at("report.csv"), "utf8")).toBe("mine");
    await download("report.csv");
    expect(rig.person.saw.at(-1)).toMatch(/Replaces/);
    expect(fs.readFileSync(at("report.csv"), "utf8")).toBe("a,b\n");
  });

  test("warns of a file that git would run", async () => {
    await rig.open('<a href="/report">Export</a>');
    await download(".git/hooks/pre-commit");
    expect(rig.person.saw.at(-1)).toContain("one of git's own files");
  });

  test("keeps nothing when denied, and says when no download came", async () => {
    await rig.open('<a href="/report">Export</a>');
    rig.person.answer = "Deny";
    expect(await download("denied.csv")).toMatchObject({ outcome: "denied" });
    expect([fs.existsSync(at("denied.csv")), fs.readdirSync(downloads)]).toEqual([false, []]);
    await rig.open("<button>Export</button>");
    expect(await download("none.csv", "timeout_ms: 300")).toMatchObject({ outcome: "timeout" });
  });

  test("is mentioned by a plain click that starts one", async () => {
    await rig.open('<a href="/report">Export</a>');
    expect((await act('click("link")')).download).toEqual({ name: "report.csv" });
  });
});
