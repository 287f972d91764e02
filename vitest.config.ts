import path from "node:path";
import { defineConfig } from "vitest/config";
import { sandboxScripts } from "./vite.config.ts";

const withoutBrowser = ["unit", "host"];
const projects = [...withoutBrowser, "browser", "headed", "apps", "faults", "soak"];

/** When this is set, Node takes three times as long to start. Only tests that install packages use TLS. */
export const withoutCertificates = { NODE_EXTRA_CA_CERTS: "" };

export default defineConfig({
  plugins: [sandboxScripts],
  resolve: { alias: { "widgeon/widget": path.join(import.meta.dirname, "shared/widget/index.ts") } },
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The default of one second is too short for a machine that is running three browsers.
    expect: { poll: { timeout: 15_000 } },
    maxWorkers: 3,
    projects: projects.map((name) => ({
      extends: true,
      test: {
        name,
        include: [`tests/${name}/**/*.test.ts`],
        env: name === "apps" ? {} : withoutCertificates,
        globalSetup: withoutBrowser.includes(name) ? [] : ["tests/support/get-browser.ts"],
      },
    })),
  },
});
