// The script that a page gets when a widget is drafted from it, or mended to fit it.
import type { Handlers } from "../../shared/protocol/peer.ts";
import type { TeachPageRequests } from "../../shared/protocol/teach.ts";
import { documentParsed } from "./changes.ts";
import { offer } from "./methods.ts";
import { replacementsFor } from "./teach/replacements.ts";
import { sceneInTurns } from "./teach/scene.ts";
import { look } from "./tree/look.ts";

const handlers: Handlers<TeachPageRequests> = {
  scene: ({ values }, signal) => documentParsed(signal).then(() => sceneInTurns(values, signal)),
  replacements: (probe) => look(() => replacementsFor(probe)),
};

offer(handlers);
