import type { Secret } from "../secrets/placeholder.ts";

export interface SecretWorkerRequests {
  /** `origins` are where the person has already agreed that a secret may be typed. */
  secrets_added(params: { secrets: (Secret & { origins?: string[] })[] }): void;
}

export interface SecretSessionRequests {
  /** Sent before any answer that could hold the value. */
  secret_found(params: Secret): void;
}

/** Sent beside any answer of a content script that may hold it. */
export interface PageSecret {
  value: string;
  label: string;
  /** The text that stands in the result where this value would. */
  standIn?: string;
}

export type SecretLookup =
  { value: string } | { problem: "missing" | "empty" | "ambiguous" | "obscured"; count: number };

/** A place in the last `page_texts`. */
export type TextRange = [text: number, start: number, end: number];

type Nothing = Record<string, never>;

export interface SecretPageRequests {
  /** The text or value of the one element that matches, once it has any. */
  secret_at(params: { css: string; waitMs: number }): SecretLookup;
  /** Every password and credential in the document. */
  page_secrets(params: Nothing): PageSecret[];
  /** Every text and field value. Known values are looked for in the worker, so that none is sent into a page. */
  page_texts(params: Nothing): { texts: string[]; secrets: PageSecret[] };
  /** Since the last `page_texts`. */
  texts_changed(params: Nothing): boolean;
  mask(params: { ranges: TextRange[] | "everything" }): void;
  /** `held` is false when the page changed under the masks. */
  unmask(params: Nothing): { held: boolean };
  stop_pointing(params: Nothing): void;
}

export interface SecretElementRequests {
  /** Outlines the element for the person, and gives its path. */
  point_out(params: Nothing): string;
}
