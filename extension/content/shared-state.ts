// What is remembered about this document between calls.

import type { HeldField } from "./locate/entry-fields.ts";
import type { NumberedEntry } from "./locate/numbered.ts";

export interface Memory {
  /** The named ancestors and the element itself, as a path. */
  description: string;
  /** The same without the names that headings and nearby text lend, which move when a page is rearranged. */
  kinship: string;
  /** The text around it, which tells twins apart. */
  context: string;
  /** The name of the line that it is on, where that has no siblings to make it a row. */
  beside: string;
  /** The fields beside it, which tell twins apart where no text does. */
  fields: HeldField[];
  /** What its entry held, where the entry's name may be only a position. */
  numbered?: NumberedEntry;
  element: WeakRef<Element>;
  /** How many elements shared its kinship when the uid was given out. */
  kinCount: number;
  hadKin: boolean;
  hadTwin: boolean;
  hadTwinInContext: boolean;
}

export type Method = (params: never, context: never) => unknown;

class SharedState {
  readonly pageMethods = new Map<string, Method>();
  readonly elementMethods = new Map<string, Method>();
  readonly memories = new Map<string, Memory>();
  readonly lastUids = new WeakMap<Element, string>();
  /** What stands for each password in an answer. */
  readonly standIns = new Map<string, string>();
  /** Fields that were password fields until the page changed their type. */
  readonly unveiled = new WeakSet<Node>();
  /** The address at which the memories were made. */
  route = "";
  salt = 0;
}

export const state = new SharedState();
