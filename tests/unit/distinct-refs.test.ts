// How many questions it takes to make the paths of a search distinct. The browser tests check the paths themselves.
import { expect, test, vi } from "vitest";
import { distinctRefs, surveyPage } from "../../extension/worker/page/surveys.ts";

const { top, children, asked } = vi.hoisted(() => {
  const top = { documentId: "top" };
  const children = Array.from({ length: 10 }, (_, index) => ({ documentId: `child ${index}`, parent: top, index }));
  return { top, children, asked: [] };
});

vi.mock("../../extension/worker/consent/origins.ts", () => ({ isOriginAllowed: () => true }));
vi.mock("../../extension/worker/page/frames.ts", () => {
  const pathsIn = (frame) =>
    frame === top ? ['button"Add"', 'button"Sort"'] : [`iframe[${frame.index}]/button"Save"`];
  function answer(_call, frame, method, { query }) {
    asked.push(method);
    if (method === "frame_place") return { index: frame.index };
    const paths = pathsIn(frame).filter((path) => [path, "button"].includes(query.target));
    return {
      matches: paths.map((path) => ({ score: 100, whole: true, ref: { uid: `uid of ${path}`, path } })),
      frames: frame === top ? children.map(({ index }) => ({ place: { index } })) : [],
      omitted: {},
    };
  }
  return {
    topFrame: () => top,
    frameDetailsOf: async () => [],
    childrenOf: () => children,
    callFrame: answer,
    callFrameUnasked: answer,
    unlessNavigated: (error) => Promise.reject(error),
  };
});

async function questionsFor(isWanted: (match) => boolean): Promise<string[]> {
  const call = { signal: new AbortController().signal };
  const page = await surveyPage(call, {}, { target: "button" }, { limit: 20 });
  const matches = page.matches.filter(isWanted);
  asked.length = 0;
  const refs = await distinctRefs(call, page, matches);
  expect(refs.map(({ path }) => path)).toEqual(matches.map(({ ref }) => ref.path));
  return asked;
}

test("no frame is asked about a path that leads to the deepest level", async () => {
  expect(await questionsFor(({ frame }) => frame !== top)).toEqual([]);
});

test("each frame gives its place once, however many paths are checked", async () => {
  const questions = await questionsFor(({ frame }) => frame === top);
  expect(questions.filter((method) => method === "frame_place")).toHaveLength(children.length);
});
