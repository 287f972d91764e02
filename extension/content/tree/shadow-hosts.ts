// Finds shadow roots. No selector matches a host, and a closed root is known only by asking about each element in turn.
import { perElements } from "./markup.ts";
import { listOf } from "./select.ts";

const HOST_TAGS = /^(div|span|p|h[1-6]|section|article|aside|header|footer|main|nav|blockquote|body)$|-/;
/** Common tags that can never have a shadow root. Leaving them to the browser's own filter is much the cheapest. */
const MAYBE_HOSTS = ":not(a,li,ul,ol,td,th,tr,dd,dt,dl,code,em,b,i,strong,img,br,input,button,label,option,svg,path)";
/** Asking about this many takes over a millisecond, and one action looks at the page several times. */
const MANY_HOSTS = 1000;
const CLEARED_MS = 200;

interface Hosts {
  all: HTMLElement[];
  /** Ordinary elements with contents of their own, which hardly ever get a closed root, and had none at `at`. */
  cleared?: { elements: boolean[]; at: number };
}

export function mayHost(element: Element): element is HTMLElement {
  const tag = element.localName;
  return (tag === "div" || tag === "span" || HOST_TAGS.test(tag)) && element instanceof HTMLElement;
}

const possibleHostsIn = perElements(
  (root: Document | ShadowRoot): Hosts => ({ all: listOf(root.querySelectorAll(MAYBE_HOSTS)).filter(mayHost) }),
  (root) => root === document,
);

function isOrdinary(element: HTMLElement): boolean {
  return element.firstChild !== null && !element.localName.includes("-");
}

/** Not those inside other shadow roots. */
export function shadowRootsIn(root: Document | ShadowRoot): ShadowRoot[] {
  const hosts = possibleHostsIn(root);
  const { all, cleared } = hosts;
  const at = performance.now();
  const isCleared = cleared && at - cleared.at < CLEARED_MS ? cleared.elements : undefined;
  // Looking the function up costs as much as calling it.
  const { openOrClosedShadowRoot } = chrome.dom;
  const roots = all.map((host, index) => (isCleared?.[index] ? host.shadowRoot : openOrClosedShadowRoot(host)));
  if (!isCleared && all.length > MANY_HOSTS) {
    hosts.cleared = { elements: all.map((host, index) => !roots[index] && isOrdinary(host)), at };
  }
  return roots.filter((found): found is ShadowRoot => Boolean(found));
}
