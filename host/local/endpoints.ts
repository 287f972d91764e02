// Private sockets, found through small files in `WIDGEON_HOME/run/KIND/`. There is no daemon and no TCP port.

import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { codeOf } from "../../shared/protocol/errors.ts";
import { privateFolder } from "./home.ts";

const MAX_SOCKET_PATH_BYTES = 100;

export interface Endpoint {
  label: string;
  socket: string;
  pid: number;
  parent: number;
  card: string;
}

export function endpointFolder(home: string, kind: string): string {
  return privateFolder(home, "run", kind);
}

function socketPath(folder: string, id: string): string {
  if (process.platform === "win32") return `\\\\.\\pipe\\widgeon-${crypto.randomUUID()}`;
  const beside = path.join(folder, `${id}.sock`);
  if (Buffer.byteLength(beside) <= MAX_SOCKET_PATH_BYTES) return beside;
  return path.join(fs.mkdtempSync(path.join(os.tmpdir(), "widgeon-")), "s");
}

function removeEndpoint({ card, socket }: Endpoint): void {
  fs.rmSync(card, { force: true });
  if (process.platform === "win32") return;
  fs.rmSync(socket, { force: true });
  const folder = path.dirname(socket);
  if (folder !== path.dirname(card) && fs.existsSync(folder) && fs.readdirSync(folder).length === 0) {
    fs.rmdirSync(folder);
  }
}

/** Listens until the returned server is closed or the process exits. */
export async function listen(
  where: { home: string; kind: string; label: string },
  onConnection: (socket: net.Socket) => void,
): Promise<net.Server> {
  const folder = endpointFolder(where.home, where.kind);
  const id = crypto.randomUUID().slice(0, 8);
  const details = { label: where.label, socket: socketPath(folder, id), pid: process.pid, parent: process.ppid };
  const card = path.join(folder, `${id}.json`);
  const server = net.createServer(onConnection);
  await once(server.listen(details.socket), "listening");
  fs.writeFileSync(card, JSON.stringify(details), { mode: 0o600 });
  const remove = (): void => {
    process.off("exit", remove);
    removeEndpoint({ ...details, card });
  };
  process.on("exit", remove);
  server.on("close", remove);
  return server;
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Checked without zod, whose loading would be most of what the bridge and a command-line call spend on starting. */
function readCard(card: string): Endpoint[] {
  try {
    const { label, socket, pid, parent } = JSON.parse(fs.readFileSync(card, "utf8"));
    const isWhole = typeof label === "string" && typeof socket === "string" && [pid, parent].every(Number.isInteger);
    return isWhole ? [{ label, socket, pid, parent, card }] : [];
  } catch {
    // It is being written or removed at this moment.
    return [];
  }
}

/** The endpoints whose process still runs, by label. What a killed process left is cleared away. */
export function listEndpoints(home: string, kind: string): Endpoint[] {
  const folder = endpointFolder(home, kind);
  const all = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => readCard(path.join(folder, name)));
  const live = all.filter((endpoint) => isRunning(endpoint.pid));
  for (const endpoint of all) if (!live.includes(endpoint)) removeEndpoint(endpoint);
  return live.sort((a, b) => a.label.localeCompare(b.label));
}

/** Gives undefined for a stale endpoint, and clears it away. */
export async function dial(endpoint: Endpoint): Promise<net.Socket | undefined> {
  const socket = net.connect(endpoint.socket);
  try {
    await once(socket, "connect");
    return socket;
  } catch (error) {
    if (codeOf(error) !== "ECONNREFUSED" && codeOf(error) !== "ENOENT") throw error;
    removeEndpoint(endpoint);
    return undefined;
  }
}
