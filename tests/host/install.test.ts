import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { afterEach, describe, expect, test, vi } from "vitest";
import { builtExtension } from "../../host/cli/browser/launch.ts";
import { install } from "../../host/cli/install/install.ts";
import { launcherScript } from "../../host/cli/install/launcher.ts";
import { readReceipt } from "../../host/cli/install/receipt.ts";
import { installForThrowaway } from "../../host/cli/install/throwaway.ts";
import { uninstall } from "../../host/cli/install/uninstall.ts";
import { filesUnder, scratchFolder, startWidgeon } from "../support/rig.ts";

const MANIFEST = "NativeMessagingHosts/dev.widgeon.host.json";
const everythingUnder = (folder) => fs.readdirSync(folder, { recursive: true }).sort();
const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

function machine(platform, browserFolders) {
  const userFolder = scratchFolder();
  for (const folder of browserFolders) fs.mkdirSync(path.join(userFolder, folder), { recursive: true });
  return { system: { platform, userFolder, env: {} }, userFolder, home: path.join(userFolder, ".widgeon") };
}

afterEach(() => vi.unstubAllEnvs());

describe("install and uninstall", () => {
  const linux = ["google-chrome", "chromium", "microsoft-edge", "BraveSoftware/Brave-Browser"];
  const mac = ["Google/Chrome", "Chromium", "Microsoft Edge"];

  test.each([
    ["linux", ".config", linux, linux],
    ["darwin", "Library/Application Support", [...mac, "BraveSoftware/Brave-Browser"], mac],
    ["darwin", "Library/Application Support", ["BraveSoftware/Brave-Browser"], ["Google/Chrome"]],
  ])("on %s, registers where the browsers look and removes every trace", (platform, top, present, registered) => {
    const { system, userFolder, home } = machine(
      platform,
      present.map((name) => `${top}/${name}`),
    );
    const before = everythingUnder(userFolder);
    const { wrote } = install(home, undefined, system);
    for (const name of registered) expect(wrote).toContain(path.join(userFolder, top, name, MANIFEST));
    for (const file of filesUnder(userFolder))
      expect(
        wrote.some((listed) => file.startsWith(listed)),
        file,
      ).toBe(true);
    expect(fs.statSync(home).mode & 0o777).toBe(0o700);

    install(home, undefined, system);
    uninstall(home, undefined, system);
    expect(everythingUnder(userFolder)).toEqual(before);
  });

  test("with no browser it says what to do and writes nothing", () => {
    const { system, userFolder, home } = machine("darwin", []);
    expect(() => install(home, undefined, system)).toThrow(/--user-data-dir/);
    expect(everythingUnder(userFolder)).toEqual([]);
  });

  test("the launcher keeps spaces, quotes and dollars in a path as text", async () => {
    const home = path.join(scratchFolder(), `it's "$HOME" \`id\` é`);
    const profile = scratchFolder();
    await startWidgeon({ home }).cli(["install", "--user-data-dir", profile]);
    const script = fs.readFileSync(readJson(path.join(profile, MANIFEST)).path, "utf8");
    const printHome = script.replace(/^exec .*/m, 'printf %s "$WIDGEON_HOME"');
    expect(execFileSync("/bin/sh", ["-c", printHome], { encoding: "utf8", env: {} })).toBe(home);
    expect(launcherScript("C:\\100% A&B", "win32")).toContain('set "WIDGEON_HOME=C:\\100%% A&B"\r\n');
  });

  test("an upgrade replaces the extension at the same path", () => {
    const home = scratchFolder();
    const profile = scratchFolder();
    const first = install(home, profile);
    fs.writeFileSync(path.join(first.extension, "from-an-older-build.js"), "");
    expect(install(home, profile)).toMatchObject({ extension: first.extension, upgraded: true });
    expect(everythingUnder(first.extension)).toEqual(everythingUnder(builtExtension));
  });

  test("a folder of the person's that is named extension is never replaced or removed", () => {
    const { system, home } = machine("linux", [".widgeon/extension", ".widgeon/install"]);
    for (const name of ["extension/manifest.json", "install/notes"]) fs.writeFileSync(path.join(home, name), "mine");
    expect(() => install(home, scratchFolder(), system)).toThrow(/holds something else/);
    expect(uninstall(home, undefined, system).removed).toEqual([]);
    expect(filesUnder(home)).toHaveLength(2);
  });

  test("uninstall keeps the person's data, other profiles and another home's registration", () => {
    const { system, home } = machine("linux", [".widgeon/widgets"]);
    const [kept, dropped, takenOver] = [scratchFolder(), scratchFolder(), scratchFolder()];
    for (const profile of [kept, dropped, takenOver]) install(home, profile, system);
    install(scratchFolder(), takenOver, system);

    expect(uninstall(home, dropped, system).removed).toEqual([path.join(dropped, MANIFEST)]);
    expect(fs.existsSync(readJson(path.join(kept, MANIFEST)).path)).toBe(true);
    uninstall(home, undefined, system);
    expect([kept, takenOver].map((profile) => fs.existsSync(path.join(profile, MANIFEST)))).toEqual([false, true]);
    expect(everythingUnder(home)).toEqual(["widgets"]);
  });
});

describe("on Windows, against a stand-in for reg.exe", () => {
  function fakeRegistry() {
    const [bin, keys] = [scratchFolder(), scratchFolder()];
    const script = `#!/bin/sh
      case "$1" in
        add) printf %s "$7" > "${keys}/$2" ;;
        query) test -f "${keys}/$2" && printf '    (Default)    REG_SZ    %s\\r\\n' "$(cat "${keys}/$2")" ;;
        delete) rm "${keys}/$2" ;;
      esac`;
    fs.writeFileSync(path.join(bin, "reg"), script, { mode: 0o755 });
    vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
    return () =>
      Object.fromEntries(fs.readdirSync(keys).map((key) => [key, fs.readFileSync(path.join(keys, key), "utf8")]));
  }

  test("keys name a manifest, the demo puts them back, and uninstall removes them", () => {
    const registry = fakeRegistry();
    const { system, home } = machine("win32", []);
    install(home, scratchFolder(), system);
    const everyday = registry();
    expect(Object.keys(everyday)).toEqual([
      "HKCU\\Software\\Google\\Chrome\\NativeMessagingHosts\\dev.widgeon.host",
      "HKCU\\Software\\Microsoft\\Edge\\NativeMessagingHosts\\dev.widgeon.host",
    ]);
    for (const file of Object.values(everyday)) expect(readJson(file).path).toMatch(/widgeon-host\.cmd$/);

    const undo = installForThrowaway(scratchFolder(), scratchFolder(), system);
    expect(registry()).not.toEqual(everyday);
    undo();
    expect(registry()).toEqual(everyday);
    uninstall(home, undefined, system);
    expect(registry()).toEqual({});
  });
});

test("the build's zip holds the extension, with its manifest at the top", () => {
  const zip = unzipSync(fs.readFileSync(path.join(builtExtension, "../widgeon-extension.zip")));
  const files = filesUnder(builtExtension).map((file) => path.relative(builtExtension, file));
  expect(Object.keys(zip).sort()).toEqual(files.sort());
  expect(Buffer.from(zip["manifest.json"])).toEqual(fs.readFileSync(path.join(builtExtension, "manifest.json")));
});

test("the built extension offers pages and other extensions nothing to load or call", () => {
  const manifest = readJson(path.join(builtExtension, "manifest.json"));
  expect(manifest.web_accessible_resources ?? []).toEqual([]);
  expect(manifest.externally_connectable).toBeUndefined();
  const scripts = filesUnder(builtExtension).filter((file) => file.endsWith(".js"));
  expect(
    scripts.filter((file) => /on(Message|Connect)External\.addListener/.test(fs.readFileSync(file, "utf8"))),
  ).toEqual([]);
});

test("the content scripts share one copy of the resolver, and its libraries' licences ship", () => {
  const files = filesUnder(builtExtension);
  const holding = (text: string) =>
    files.filter((file) => fs.readFileSync(file, "utf8").includes(text)).map((file) => path.basename(file));
  expect(holding("dialog:modal")).toEqual(["core.js"]);
  expect(holding("dom-accessibility-api")).toEqual(["licenses.md"]);
});

test("a version 1 receipt opens, and one from a later release is refused", () => {
  const sample = path.join(import.meta.dirname, "../fixtures/stored/receipt-v1.json");
  expect(readReceipt({ receipt: sample })).toEqual(readJson(sample).registrations);
  const later = path.join(scratchFolder(), "receipt.json");
  fs.writeFileSync(later, JSON.stringify({ ...readJson(sample), version: 2 }));
  expect(() => readReceipt({ receipt: later })).toThrow("a newer Widgeon");
});
