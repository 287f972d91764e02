// The script that a page gets for its first custom dropdown, scroll, drag, upload or CSS verb.
import type { RareInputElementRequests, RareInputRequests } from "../../shared/protocol/input.ts";
import type { Handlers } from "../../shared/protocol/peer.ts";
import { CHANGED, readying, scrollTo } from "./act/approach.ts";
import { byCss, useMatch, visibleMatchesOf } from "./act/by-css.ts";
import { dragEnded, dropPoint, watchDrag } from "./act/dragging.ts";
import { adoptDropdown, dropdownHandlers, readyDropdown } from "./act/dropdown.ts";
import { present } from "./act/present.ts";
import { scrollPages } from "./act/scrolling.ts";
import { readyFileInput, uploadHandlers } from "./act/uploading.ts";
import { onceParsed, pageReady } from "./changes.ts";
import { nextFrame } from "./drawing.ts";
import type { Found } from "./locate/found.ts";
import { offer } from "./methods.ts";
import { look } from "./tree/look.ts";

const pageHandlers: Handlers<RareInputRequests> = {
  ...dropdownHandlers,
  ...uploadHandlers,
  scroll_page: ({ pages }, signal) => pageReady(signal).then(() => scrollPages(pages)),
  drag_begins: () => present.found && watchDrag(present.found.element),
  drag_ended: dragEnded,
  by_css: (params, signal) => pageReady(signal, { forInput: true }).then(() => look(() => byCss(params))),
  use_css_match: useMatch,
  count_css: onceParsed(({ selector }) => visibleMatchesOf(selector).length),
};

const elementHandlers: Handlers<RareInputElementRequests, Found> = {
  dropdown: readying(readyDropdown),
  same_dropdown: readying(adoptDropdown),
  scroll_area: readying(({ pages }: { pages: number }, { element }) => scrollPages(pages, element)),
  scroll_to: readying(async (_params: object, found) => {
    look(() => scrollTo(found.element, "center"));
    await nextFrame();
    return found.stillMatches() ? {} : { obstacle: CHANGED };
  }),
  drop_point: readying(dropPoint),
  file_input: readying(readyFileInput),
};

offer(pageHandlers, elementHandlers);
