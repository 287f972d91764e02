// Part of the build: bundles the content scripts together, so that a document gets each module once. A page could
// detect ES modules, which must be web-accessible, so the chunks are plain scripts that meet under a symbol.
import path from "node:path";
import { build, type Plugin, parseAst, type Rolldown } from "vite";

const SUFFIX = "?page";
const FOLDER = "content";

/** Polyfills that dom-accessibility-api uses even where the browser has the real thing. */
const NATIVES = new Map([
  ["./polyfills/SetLike.mjs", "Set"],
  ["./polyfills/array.from.mjs", "Array.from"],
]);

const useNatives: Plugin = {
  name: "widgeon:use-natives",
  enforce: "pre",
  resolveId: (id) => (NATIVES.has(id) ? id : undefined),
  load: (id) => (NATIVES.has(id) ? `export default ${NATIVES.get(id)};` : undefined),
};

type Statement = ReturnType<typeof parseAst>["body"][number];

/** An import reads from the table of chunks, and an export returns the values as they are by then. */
function asPlainScript(statement: Statement, code: string): string {
  const source = ({ start, end }: { start: number; end: number }): string => code.slice(start, end);
  if (statement.type === "ImportDeclaration") {
    const names = statement.specifiers.map((name) => source(name).replace(" as ", ":"));
    return `const{${names}}=${slotOf(statement.source.value)};`;
  }
  if (statement.type !== "ExportNamedDeclaration") return source(statement);
  return `return{${statement.specifiers.map(({ exported, local }) => `${source(exported)}:${source(local)}`)}};`;
}

function slotOf(file: string): string {
  return `(globalThis[Symbol.for("widgeon")]??={})[${JSON.stringify(path.posix.basename(file))}]`;
}

/** An entry runs whenever it is injected. A shared chunk runs once in a document, and keeps its state. */
function scriptOf({ code, isEntry, fileName, imports }: Rolldown.OutputChunk): string {
  const body = parseAst(code).body.map((statement) => asPlainScript(statement, code));
  const run = `${isEntry ? "" : `${slotOf(fileName)}??=`}(()=>{${body.join("")}})()`;
  // A script that is sent to a document on its way out may land in the next one, which has none of its imports.
  const steps = [...imports.map(slotOf), `(${run})`];
  // Without `void`, the browser would copy the last value to the worker.
  return `"use strict";void(${steps.join("&&")});`;
}

async function bundle(entries: string[], target: string): Promise<(Rolldown.OutputChunk | Rolldown.OutputAsset)[]> {
  const imports = new Set<string>();
  const noteImports: Plugin = {
    name: "widgeon:note-imports",
    moduleParsed({ id, importedIds }): void {
      if (path.resolve(id) === entries[0]) for (const imported of importedIds) imports.add(imported);
    },
  };
  const built = await build({
    configFile: false,
    logLevel: "warn",
    plugins: [useNatives, noteImports],
    build: {
      write: false,
      modulePreload: false,
      target,
      license: { fileName: `${FOLDER}/licenses.md` },
      rolldownOptions: {
        input: entries,
        output: {
          entryFileNames: `${FOLDER}/[name].js`,
          chunkFileNames: `${FOLDER}/[name].js`,
          codeSplitting: { groups: [{ name: "core", test: (id) => imports.has(id) }] },
        },
      },
    },
  });
  return [built].flat().flatMap((result) => ("output" in result ? result.output : []));
}

/**
 * `import files from "./entry.ts?page"` gives the files to inject for one of `entries`, in order. All that the first
 * entry needs is in one chunk, `core.js`.
 */
export function pageScripts(entries: string[], target: string): Plugin {
  let chunks: Rolldown.OutputChunk[] = [];

  function filesOf(chunk: Rolldown.OutputChunk): string[] {
    const imported = chunks.filter(({ fileName }) => chunk.imports.includes(fileName));
    return [...new Set([...imported.flatMap(filesOf), chunk.fileName])];
  }

  return {
    name: "widgeon:page-scripts",
    apply: "build",
    enforce: "pre",
    async buildStart(): Promise<void> {
      const output = await bundle(entries, target);
      chunks = output.filter((file) => file.type === "chunk");
      for (const file of output) {
        const source = file.type === "chunk" ? scriptOf(file) : file.source;
        this.emitFile({ type: "asset", fileName: file.fileName, source });
      }
    },
    load(id): string | undefined {
      if (!id.endsWith(SUFFIX)) return undefined;
      const entry = chunks.find(({ facadeModuleId }) => `${facadeModuleId}${SUFFIX}` === id);
      if (!entry) return this.error(`${id} is not among the content scripts in vite.config.ts.`);
      return `export default ${JSON.stringify(filesOf(entry))};`;
    },
  };
}
