// The scripts that a page can be given. Beside the main one, each is injected when one of its methods is first called.
import type { RareInputElementRequests, RareInputRequests } from "../../../shared/protocol/input.ts";
import type { ReaderElementRequests, ReaderRequests } from "../../../shared/protocol/reading.ts";
import type { SecretElementRequests, SecretPageRequests } from "../../../shared/protocol/secrets.ts";
import type { TeachPageRequests } from "../../../shared/protocol/teach.ts";
import main from "../../content/main.ts?page";
import rareInput from "../../content/rare-input.ts?page";
import reader from "../../content/reader.ts?page";
import recorder from "../../content/recorder.ts?page";
import secrets from "../../content/secrets.ts?page";
import teach from "../../content/teach.ts?page";

/** Its files, in order. Scripts share some, and a shared file runs only once in a document. */
export type Script = string[];

export const MAIN_SCRIPT = main;
/** It has no methods: Teach injects it, and it reports over a port of its own. */
export const RECORDER_SCRIPT = recorder;

/** A record and not a list, so that the compiler notices a method that is left out. */
type MethodsOf<Requests> = Record<keyof Requests, true>;

const READER: MethodsOf<ReaderRequests & ReaderElementRequests> = {
  nearest: true,
  outline: true,
  snapshot: true,
  digest: true,
  attention: true,
  fetched: true,
  list_frames: true,
  blank_frames: true,
  frame_corners: true,
  describe: true,
  scope: true,
  read: true,
  table: true,
  corners: true,
};

const RARE_INPUT: MethodsOf<RareInputRequests & RareInputElementRequests> = {
  aim_option: true,
  aim_opener: true,
  find_option: true,
  way_out: true,
  option_taken: true,
  dropdown: true,
  same_dropdown: true,
  scroll_page: true,
  scroll_area: true,
  scroll_to: true,
  drag_begins: true,
  drop_point: true,
  drag_ended: true,
  by_css: true,
  use_css_match: true,
  count_css: true,
  file_input: true,
  file_input_chosen: true,
  file_piece: true,
  give_files: true,
};

const SECRETS: MethodsOf<SecretPageRequests & SecretElementRequests> = {
  secret_at: true,
  page_secrets: true,
  page_texts: true,
  texts_changed: true,
  mask: true,
  unmask: true,
  point_out: true,
  stop_pointing: true,
};

const TEACH: MethodsOf<TeachPageRequests> = { scene: true, replacements: true };

export function scriptFor(method: string): Script {
  if (method in READER) return reader;
  if (method in RARE_INPUT) return rareInput;
  if (method in SECRETS) return secrets;
  return method in TEACH ? teach : main;
}
