import { expect, test, vi } from "vitest";
import { PAGE_PORT } from "../../shared/protocol/page.ts";

vi.mock("../../extension/worker/page/scripts.ts", () => ({ MAIN_SCRIPT: ["main.js"] }));

test("a script that ran in a frame's next document ends the wait for that frame alone", async () => {
  const [addListener, event] = [vi.fn(), { addListener() {} }];
  vi.stubGlobal("chrome", { runtime: { onConnect: { addListener } }, scripting: { executeScript: async () => [] } });
  vi.useFakeTimers();
  const { connectionTo } = await import("../../extension/worker/page/connection.ts");
  function connect(frameId: number, documentId: string) {
    const sender = { tab: { id: 1 }, frameId, documentId };
    addListener.mock.calls[0][0]({ name: PAGE_PORT, sender, onMessage: event, onDisconnect: event, disconnect() {} });
  }

  const [top, child] = [connectionTo(1, 0, "old"), connectionTo(1, 7, "child")];
  connect(0, "new");
  await expect(top).rejects.toMatchObject({ code: "navigated" });
  connect(7, "child");
  expect((await child).sender.documentId).toBe("child");
});
