// An element that has been found is checked again at each event of its input. On a large page, searching all of it
// each time would take far longer than the input, so a recheck is lent the last searches while nothing has changed.
import { look, perLook } from "./look.ts";
import { perStillPage } from "./markup.ts";

let isRechecking = false;

/** A look at an element that was found a moment ago. It and its ancestors are still named and measured afresh. */
export function recheck<Result>(work: () => Result): Result {
  const wasRechecking = isRechecking;
  isRechecking = true;
  try {
    return look(work);
  } finally {
    isRechecking = wasRechecking;
  }
}

/** Like `perLook`, for a search of the whole page. Only an answer that `mayLend` is lent to a recheck. */
export function perSearch<Value extends object>(search: () => Value, mayLend: (value: Value) => boolean): () => Value {
  const last = perStillPage((): { value?: Value } => ({}));
  return perLook((): Value => {
    const kept = last();
    if (isRechecking && kept.value) return kept.value;
    const value = search();
    kept.value = mayLend(value) ? value : undefined;
    return value;
  });
}
