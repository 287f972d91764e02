// `vite build` makes the extension, and `vite build --mode host` the Node programs.
import path from "node:path";
import { crx } from "@crxjs/vite-plugin";
import { build, defineConfig, type Plugin, type UserConfig } from "vite";
import { pageScripts } from "./host/packaging/page-scripts.ts";
import { zipExtension } from "./host/packaging/zip-extension.ts";
import manifest from "./manifest.json" with { type: "json" };
import project from "./package.json" with { type: "json" };

const root = import.meta.dirname;

const CHROME = "chrome125";
const CONTENT_SCRIPTS = ["main", "reader", "rare-input", "secrets", "teach", "recorder"].map((name) =>
  path.join(root, `extension/content/${name}.ts`),
);

/** `import source from "./file.ts?sandbox"` gives that module as one script, whose exports land in `sandboxed`. */
const sandboxScripts: Plugin = {
  name: "widgeon:sandbox-scripts",
  enforce: "pre",
  async load(id): Promise<string | undefined> {
    if (!id.endsWith("?sandbox")) return undefined;
    const entry = id.slice(0, -"?sandbox".length);
    const bundles = await build({
      configFile: false,
      logLevel: "warn",
      build: { write: false, target: "es2022", lib: { entry, name: "sandboxed", formats: ["iife"] } },
    });
    const [script] = [bundles].flat().flatMap((bundle) => ("output" in bundle ? [bundle.output[0].code] : []));
    return `export default ${JSON.stringify(script)};`;
  },
};

const extension: UserConfig = {
  plugins: [
    crx({ manifest: { ...manifest, version: project.version } }),
    pageScripts(CONTENT_SCRIPTS, CHROME),
    zipExtension(path.join(root, "dist/extension"), path.join(root, "dist/widgeon-extension.zip")),
  ],
  oxc: { jsx: { importSource: "preact" } },
  build: { outDir: "dist/extension", target: CHROME, modulePreload: false, license: { fileName: "licenses.md" } },
};

/** Small modules that nearly every role needs. Node spends most of a millisecond on each file, however small. */
const BASICS = new RegExp(
  [
    "json-rpc-2.0/",
    "package.json$",
    "shared/(parse-json|unless-aborted|visible-text|protocol/(errors|frames|peer)).ts$",
    "host/local/(endpoints|home|package-root|program|read-lines|socket-peer|termination|version).ts$",
  ].join("|"),
);

/** Libraries are bundled, since a few files load far sooner than a few hundred. `dependencies` stay outside. */
const host: UserConfig = {
  plugins: [sandboxScripts],
  ssr: { noExternal: true, external: Object.keys(project.dependencies).filter((name) => name !== "zod") },
  build: {
    ssr: true,
    outDir: "dist/host",
    target: "node26",
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: {
        widgeon: path.join(root, "host/cli/main.ts"),
        "shell-thread": path.join(root, "host/shell/thread.ts"),
        client: path.join(root, "host/client/index.ts"),
        widget: path.join(root, "shared/widget/index.ts"),
      },
      output: { chunkFileNames: "[name]-[hash].js", codeSplitting: { groups: [{ name: "basics", test: BASICS }] } },
    },
  },
};

export { sandboxScripts };
export default defineConfig(({ mode }) => (mode === "host" ? host : extension));
