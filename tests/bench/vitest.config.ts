// Each part is a test file that verifies effects and prints its times. A slow time fails nothing.
import { defineConfig } from "vitest/config";
import { withoutCertificates } from "../../vitest.config.ts";

export default defineConfig({
  test: {
    include: ["tests/bench/*.part.ts"],
    globalSetup: ["tests/support/get-browser.ts", "tests/bench/support/setup.ts"],
    env: withoutCertificates,
    fileParallelism: false,
    // Browsers and servers are closed before the tables are made, so a fault there leaves nothing running.
    sequence: { hooks: "list" },
    testTimeout: 600_000,
    hookTimeout: 120_000,
    disableConsoleIntercept: true,
    reporters: ["dot"],
    // The Node client must run as it was built, not as Vite would rewrite it.
    server: { deps: { external: [/\/dist\/host\//] } },
  },
});
