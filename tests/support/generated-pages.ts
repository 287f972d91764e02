// Seeded pages for the locating properties: twins, odd names, rows of every kind, and the changes that pages undergo.
import * as fc from "fast-check";

const NAMES = [
  "Save",
  "Save",
  "Delete",
  "Delete",
  "prod-key",
  "prod-key-old",
  'Say "hi"',
  "a/b",
  "back\\slash",
  "[0]",
  "#1 @me",
  "cafe\u0301",
  "Save\u00a0draft",
  "保存",
  "إرسال",
  "👍",
  "Name *",
  "",
  "long words ".repeat(15).trim(),
];

const name = fc.constantFrom(...NAMES);
const leaf = fc.record({
  kind: fc.constantFrom("button", "link", "field", "checkbox", "heading", "text", "icon", "clickable"),
  name,
});
const row = fc.record({ name, detail: fc.nat(3), controls: fc.array(leaf, { minLength: 1, maxLength: 2 }) });
const rows = fc.record({
  kind: fc.constantFrom("table", "list", "divs"),
  rows: fc.array(row, { minLength: 2, maxLength: 4 }),
});

export const pageModel = fc.letrec((tie) => ({
  part: fc.oneof({ maxDepth: 3, depthSize: "small" }, leaf, rows, tie("box")),
  box: fc.record({
    kind: fc.constantFrom("section", "form", "nav", "div", "open", "closed"),
    name,
    parts: fc.array(tie("part"), { minLength: 1, maxLength: 3 }),
  }),
  page: fc.array(tie("part"), { minLength: 4, maxLength: 7 }),
})).page;

/**
 * Runs in the page. Each control carries its key in `data-key`, which nothing in Widgeon reads, so a test can ask which
 * element a target really means.
 */
function pageScript() {
  let model = [];
  let nextKey = 0;
  const make = (tag, attributes, ...children) => {
    const element = document.createElement(tag);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  };
  const roots = new Set([document]);
  const all = (selector) => [...roots].flatMap((root) => [...root.querySelectorAll(selector)]);

  function drawLeaf(part) {
    part.key ??= String(nextKey++);
    const own = { "data-key": part.key };
    const { name } = part;
    return {
      button: () => make("button", own, name),
      link: () => make("a", { ...own, href: "#x" }, make("b", {}, name)),
      field: () => make("label", {}, name, make("input", own)),
      checkbox: () => make("input", { ...own, type: "checkbox", "aria-label": name }),
      heading: () => make("h3", own, name),
      text: () => make("p", own, name),
      icon: () => make("button", { ...own, title: name }, "×"),
      clickable: () => make("div", { ...own, style: "cursor:pointer" }, name),
    }[part.kind]();
  }

  function drawRows({ kind, rows }) {
    const [outer, inner, cell] = {
      table: ["table", "tr", "td"],
      list: ["ul", "li", "div"],
      divs: ["div", "div", "div"],
    }[kind];
    const drawRow = (row) => {
      const cells = [[row.name], [`detail ${row.detail}`], row.controls.map(drawLeaf)];
      const look = kind === "table" ? {} : { class: "line", style: "display:flex;gap:8px" };
      return make(inner, look, ...cells.map((content) => make(cell, {}, ...content)));
    };
    return make(outer, {}, ...rows.map(drawRow));
  }

  function draw(part) {
    if (part.rows) return drawRows(part);
    if (!part.parts) return drawLeaf(part);
    const children = part.parts.map(draw);
    if (part.kind !== "open" && part.kind !== "closed")
      return make(part.kind, { "aria-label": part.name }, ...children);
    const host = make("x-box", { style: "display:block" }, ...children.slice(1));
    const root = host.attachShadow({ mode: part.kind });
    root.append(make("section", { "aria-label": part.name }, make("slot", {}), children[0]));
    roots.add(root);
    return host;
  }

  function random(seed) {
    let state = seed + 1;
    return (bound) => {
      state = (state * 48271) % 2147483647;
      return state % bound;
    };
  }

  const listsIn = (parts) => [
    parts,
    ...parts.flatMap((part) => (part.rows ? [part.rows] : part.parts ? listsIn(part.parts) : [])),
  ];
  const withoutKeys = (part) => JSON.parse(JSON.stringify(part, (key, value) => (key === "key" ? undefined : value)));

  window.page = {
    keyCount: () => nextKey,
    render(next = model) {
      if (next !== model) nextKey = 0;
      model = next;
      for (const root of roots) if (root !== document) roots.delete(root);
      document.body.replaceChildren(make("main", {}, ...model.map(draw)));
    },
    /** Puts plain divs around a third of the blocks and controls. */
    wrap(seed) {
      const below = random(seed);
      for (const element of all("main :is(section,form,nav,table,ul,div,h3,p,x-box), td > *")) {
        if (below(3) > 0) continue;
        const wrapper = make("div", {});
        element.replaceWith(wrapper);
        wrapper.append(element);
      }
    },
    /** Inserts copies of siblings, reverses rows, and draws everything anew. */
    shuffle(seed) {
      const below = random(seed);
      for (const list of listsIn(model)) {
        if (below(2) > 0) list.splice(below(list.length), 0, withoutKeys(list[below(list.length)]));
        if (below(2) > 0) list.reverse();
      }
      window.page.render();
    },
  };
}

export const GENERATED_PAGE = `<meta charset=utf-8><body><script>(${pageScript})()</script>`;
