// The shapes of what the locating and reading verbs give.
import { z } from "zod";
import { refSchema } from "../verbs/target.ts";

export const omittedSchema = z.object({
  offscreen: z.int(),
  inert: z.int(),
  nonInteractive: z.int(),
  overLimit: z.int(),
  /** The origins of frames that were not read, since the person has not allowed them. */
  frames: z.array(z.string()).optional(),
});

/** One element, or a run of one role folded into `count` and the first `names`. */
const outlineNodeSchema = z.object({
  depth: z.int(),
  seg: z.string(),
  uid: z.string().optional(),
  count: z.int().optional(),
  names: z.array(z.string()).optional(),
  note: z.string().optional(),
});
export type OutlineNode = z.output<typeof outlineNodeSchema>;

export const outlineSchema = z.object({
  title: z.string(),
  url: z.string(),
  nodes: z.array(outlineNodeSchema),
  omitted: omittedSchema,
  /** Why this may not be the whole page yet. */
  partial: z.string().optional(),
});
export type Outline = z.output<typeof outlineSchema>;

export const snapshotNodeSchema = refSchema.omit({ path: true, score: true }).extend({
  depth: z.int(),
  value: z.string().optional(),
});
export type SnapshotNode = z.output<typeof snapshotNodeSchema>;

export const readingSchema = refSchema.extend({
  /** Present when it is not the text. */
  name: z.string().optional(),
  value: z.string().optional(),
  href: z.string().optional(),
  options: z.array(z.string()).optional(),
  partial: z.string().optional(),
});
export type Reading = z.output<typeof readingSchema>;

export const tableSchema = z.object({
  $list: z.array(z.record(z.string(), z.string())),
  columns: z.array(z.string()),
  /** Why these are not all the rows. */
  partial: z.string().optional(),
});
export type Table = z.output<typeof tableSchema>;

export const consoleEntrySchema = z.object({ level: z.string(), text: z.string(), source: z.string().optional() });
export type ConsoleEntry = z.output<typeof consoleEntrySchema>;

export const requestSchema = z.object({
  /** Absent for a request that was made before Widgeon was listening. */
  method: z.string().optional(),
  url: z.string(),
  type: z.string(),
  status: z.int().optional(),
  error: z.string().optional(),
  /** Absent while it is under way. */
  ms: z.int().optional(),
});
export type RequestEntry = z.output<typeof requestSchema>;
