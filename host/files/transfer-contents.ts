import fs from "node:fs";
import path from "node:path";
import mime from "mime";
import type { ActingSessionRequests, Destination, UploadFile } from "../../shared/protocol/acting.ts";
import { limitError } from "../../shared/protocol/errors.ts";
import type { Handlers } from "../../shared/protocol/peer.ts";
import { realPath } from "../local/paths.ts";
import { replaceFileBy } from "../local/replace-file.ts";
import type { Session } from "../session/types.ts";
import { fileError, osError } from "./errors.ts";
import { cautionFor } from "./protected.ts";

const MAX_UPLOAD_BYTES = 512 * 1024 * 1024;

function describe(given: string): UploadFile {
  try {
    const real = realPath(given);
    const stats = fs.statSync(real);
    if (!stats.isFile()) throw osError("not_a_file", `${real} is not a regular file. Name each file to upload.`);
    fs.accessSync(real, fs.constants.R_OK);
    const name = path.basename(given);
    return { path: real, name, type: mime.getType(name) ?? "", bytes: stats.size, modified: Math.floor(stats.mtimeMs) };
  } catch (error) {
    throw fileError(error, given);
  }
}

/** In a folder, a download never replaces a file: it takes the next free name. */
function freeName(folder: string, suggested: string, from: string): string {
  const { name, ext } = path.parse(path.basename(suggested));
  for (let count = 0; ; count++) {
    const file = path.join(folder, `${name}${count > 0 ? ` (${count})` : ""}${ext}`);
    if (file === from || !fs.lstatSync(file, { throwIfNoEntry: false })) return file;
  }
}

function destinationAt(session: Session, real: string, from: string): Destination {
  const old = real === from ? undefined : fs.lstatSync(real, { throwIfNoEntry: false });
  return { path: real, replaces: old?.size, modified: old?.mtimeMs, caution: cautionFor(session.home, real) };
}

export const transferContents: Handlers<ActingSessionRequests, Session> = {
  describe_upload({ paths }): UploadFile[] {
    const files = paths.map(describe);
    if (files.reduce((sum, { bytes }) => sum + bytes, 0) <= MAX_UPLOAD_BYTES) return files;
    throw limitError(`An upload may have ${MAX_UPLOAD_BYTES >> 20} MiB in all. Ask the person to attach this one.`);
  },

  async read_upload({ file, offset, length }): Promise<string> {
    const handle = await fs.promises.open(file.path);
    try {
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(Math.min(length, file.bytes - offset)), {
        position: offset,
      });
      const { size, mtimeMs } = await handle.stat();
      if (size === file.bytes && Math.floor(mtimeMs) === file.modified) return buffer.toString("base64", 0, bytesRead);
      throw osError(
        "file_changed",
        `${file.path} changed after the person was asked, so it was not uploaded. Try again.`,
      );
    } finally {
      await handle.close();
    }
  },

  plan_download({ to, name, from }, session): Destination {
    const real = realPath(path.resolve(to));
    const source = realPath(from);
    const isFolder = to.endsWith(path.sep) || fs.statSync(real, { throwIfNoEntry: false })?.isDirectory();
    return destinationAt(session, isFolder ? freeName(real, name, source) : real, source);
  },

  async save_download({ from, destination }, session): Promise<void> {
    const { path: file, modified } = destination;
    const source = realPath(from);
    if (realPath(file) !== file || destinationAt(session, file, source).modified !== modified) {
      throw osError("file_changed", `${file} changed while the prompt was open, so it was left as it is. Try again.`);
    }
    try {
      await fs.promises.mkdir(path.dirname(file), { recursive: true });
      // Copied and not moved, since the browser's folder may be on another disk.
      await replaceFileBy(file, (draft) => fs.promises.copyFile(source, draft));
    } catch (error) {
      throw fileError(error, file);
    }
    if (source !== file) await fs.promises.rm(source, { force: true });
    session.events.emit("file_changed", { path: file });
  },
};
