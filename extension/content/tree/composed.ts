// The tree as it is drawn: through open and closed shadow roots, with slotted nodes where their slots are.
import { look, perLook } from "./look.ts";
import { perElements } from "./markup.ts";
import { perSearch } from "./recheck.ts";
import { listOf, selectInDocument } from "./select.ts";

const HOST_TAGS = /^(div|span|p|h[1-6]|section|article|aside|header|footer|main|nav|blockquote|body)$|-/;
/** Common tags that can never have a shadow root. Leaving them to the browser's own filter is much the cheapest. */
const MAYBE_HOSTS = ":not(a,li,ul,ol,td,th,tr,dd,dt,dl,code,em,b,i,strong,img,br,input,button,label,option,svg,path)";

const MAX_WALKED = 100;

/** The answers so far. Once the whole document has been searched, any element that is not among them has no root. */
const search = perLook(() => ({ roots: new Map<Element, ShadowRoot | null>(), isComplete: false }));

function mayHost(element: Element): element is HTMLElement {
  const tag = element.localName;
  return (tag === "div" || tag === "span" || HOST_TAGS.test(tag)) && element instanceof HTMLElement;
}

export function shadowRootOf(element: Element): ShadowRoot | null {
  const { roots, isComplete } = search();
  const known = roots.get(element);
  if (known !== undefined || isComplete) return known ?? null;
  const root = (mayHost(element) && chrome.dom.openOrClosedShadowRoot(element)) || null;
  roots.set(element, root);
  return root;
}

/** `assignedSlot` keeps a closed root's slots to itself, so they are asked instead. */
const slotsByNode = perLook((host: Element): Map<Node, Element> | undefined => {
  const slots = shadowRootOf(host)?.querySelectorAll("slot");
  return slots && new Map([...slots].flatMap((slot) => slot.assignedNodes().map((node) => [node, slot])));
});

export function parentOf(node: Node): Element | null {
  const parent = node.parentElement;
  if (parent) return (shadowRootOf(parent) && slotsByNode(parent)?.get(node)) ?? parent;
  return node.parentNode instanceof ShadowRoot ? node.parentNode.host : null;
}

export function childrenOf(node: Node): Node[] {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  const parent = (node instanceof Element && shadowRootOf(node)) || node;
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export function childElementsOf(node: Node): Element[] {
  if (!(node instanceof Element) || node instanceof HTMLSlotElement || shadowRootOf(node)) {
    return childrenOf(node).filter((child) => child instanceof Element);
  }
  const children: Element[] = [];
  for (let child = node.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

/** Nearest first, without the node itself. */
export function ancestorsOf(node: Node): Element[] {
  const ancestors: Element[] = [];
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) ancestors.push(parent);
  return ancestors;
}

/** In the order of the document, if the nodes are. */
export function withAncestors(nodes: Node[]): Set<Node> {
  const marked = new Set<Node>();
  for (const node of nodes) {
    const chain: Node[] = [];
    for (let at: Node | null = node; at && !marked.has(at); at = parentOf(at)) chain.push(at);
    for (const at of chain.reverse()) marked.add(at);
  }
  return marked;
}

export function closest(node: Node, test: (element: Element) => unknown): Element | undefined {
  for (let at = node instanceof Element ? node : parentOf(node); at; at = parentOf(at)) if (test(at)) return at;
  return undefined;
}

/** Whether it is neither in a shadow root nor slotted into one, so that its events pass through none. */
export function isClearOfShadows(element: Element): boolean {
  return !closest(element, (at) => at.getRootNode() !== document);
}

/** True of a node and itself. */
export function contains(outer: Node, node: Node): boolean {
  return outer === node || closest(node, (element) => element === outer) !== undefined;
}

const possibleHostsIn = perElements(
  (root: Document | ShadowRoot): HTMLElement[] => listOf(root.querySelectorAll(MAYBE_HOSTS)).filter(mayHost),
  (root) => root === document,
);

function findRoots(): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [document];
  const hosts = new Map<Element, ShadowRoot>();
  // Looking the function up costs as much as calling it.
  const { openOrClosedShadowRoot } = chrome.dom;
  for (const root of roots) {
    for (const element of possibleHostsIn(root)) {
      const shadow = openOrClosedShadowRoot(element);
      if (!shadow) continue;
      roots.push(shadow);
      hosts.set(element, shadow);
    }
  }
  Object.assign(search(), { roots: hosts, isComplete: true });
  return roots;
}

/** The document and every shadow root in it. Attaching one is no mutation, so each search must ask afresh. */
export const allRoots = perSearch(findRoots, (roots) => roots.length === 1);

/** The hosts and slots, and all that is around them. Inside any other element, the browser's own queries see everything. */
export const shadowHolders = perLook((): Set<Element> => {
  const holders = new Set<Element>();
  for (const root of allRoots()) {
    if (!(root instanceof ShadowRoot)) continue;
    for (const seam of [root.host, ...root.querySelectorAll("slot")]) {
      for (let at: Element | null = seam; at && !holders.has(at); at = parentOf(at)) holders.add(at);
    }
  }
  return holders;
});

export function hasShadowRoots(): boolean {
  return allRoots().length > 1;
}

/** Walking a small part of the page is quicker than searching all of it for shadow roots. */
function isPlain(element: Element): boolean {
  const isWalked = !search().isComplete && element.getElementsByTagName("*").item(MAX_WALKED) === null;
  return !isWalked && !shadowHolders().has(element);
}

/** Each query of a page with shadow roots walks the same hosts and slots. */
const walkedChildrenOf = perLook(childElementsOf);

function collect(selector: string, outer: Element | Document, found: Element[]): Element[] {
  if (outer instanceof Element && isPlain(outer)) {
    return outer.firstElementChild ? listOf(outer.querySelectorAll(selector), found) : found;
  }
  for (const child of walkedChildrenOf(outer)) {
    if (child.matches(selector)) found.push(child);
    collect(selector, child, found);
  }
  return found;
}

const inDocument = perLook((selector: string): Element[] =>
  hasShadowRoots() ? collect(selector, document, []) : selectInDocument(selector),
);

/** In the order in which they are drawn. The selector itself does not cross a shadow boundary. */
export function queryAll(selector: string, scope: Element | Document = document): Element[] {
  return look(() => (scope instanceof Element ? collect(selector, scope, []) : inDocument(selector).slice()));
}

/** The elements that an attribute such as `aria-controls` names. */
export function referredBy(element: Element, attribute: string): Element[] {
  const root = element.getRootNode();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return [];
  return (element.getAttribute(attribute)?.split(/\s+/) ?? []).flatMap((id) => root.getElementById(id) ?? []);
}

function innermost(pick: (root: DocumentOrShadowRoot) => Element | null): Element | null {
  let element = pick(document);
  for (;;) {
    const root = element && shadowRootOf(element);
    const inner = root && pick(root);
    if (!inner || inner.getRootNode() !== root) return element;
    element = inner;
  }
}

export function elementAt(x: number, y: number): Element | null {
  return innermost((root) => root.elementFromPoint(x, y));
}

export function focusedElement(): Element | null {
  return innermost((root) => root.activeElement);
}
