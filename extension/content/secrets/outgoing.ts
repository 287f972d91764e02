// Every answer leaves the page with the secrets that it may hold, so that they are known before it is shown.
import { isUid } from "../../../shared/locate/path.ts";
import type { PageSecret } from "../../../shared/protocol/secrets.ts";
import { candidatesIn } from "../../../shared/secrets/candidates.ts";
import { state } from "../shared-state.ts";
import { isPasswordField } from "./passwords.ts";
import { sweepPage } from "./sweep.ts";

const judged = new Set<string>();
const credentials = new Map<string, PageSecret>();
let filledByScript: EventTarget | undefined;

function noteFill(event: Event): void {
  if (!event.isTrusted) [filledByScript] = event.composedPath();
}

const unveilings = new MutationObserver((changes) => {
  for (const { target, oldValue } of changes) if (oldValue === "password") state.unveiled.add(target);
});

/** A second call changes nothing. */
export function watchPasswords(): void {
  addEventListener("input", noteFill, true);
  unveilings.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

/** The page is searched only when an answer has a possible credential that no earlier one had. */
function credentialsFor(json: string): PageSecret[] {
  // Markdown's marks and JSON's line breaks would split a value in two, or run two together.
  const plain = json.replace(/\*\*|`/g, "").replaceAll("\\n", " ");
  const tokens = candidatesIn(plain).flatMap(({ value }) => (value.length < 16 && isUid(value) ? [] : value));
  if (tokens.some((token) => !judged.has(token))) {
    for (const secret of sweepPage().secrets) credentials.set(secret.value, secret);
  }
  for (const token of tokens) judged.add(token);
  return tokens.length > 0 ? [...credentials.values()] : [];
}

export function secretsWith(answer: object): PageSecret[] {
  // An id or a coordinate is no secret, though its digits would be judged like one.
  const json = JSON.stringify(answer, (_key, value: unknown) => (typeof value === "number" ? null : value));
  const secrets = credentialsFor(json);
  for (const [value, standIn] of state.standIns) {
    if (json.includes(standIn)) secrets.push({ value, label: "password", standIn });
  }
  // A password that `dom_fill` put in must be known before the agent's code is logged.
  if (filledByScript instanceof Node && isPasswordField(filledByScript) && filledByScript.value) {
    secrets.push({ value: filledByScript.value, label: "password" });
  }
  filledByScript = undefined;
  return secrets;
}
