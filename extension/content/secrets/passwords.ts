// Which fields hold a password. One that a "show password" button has turned into plain text still does.
import { state } from "../shared-state.ts";
import { referredBy } from "../tree/composed.ts";
import { labelsOf } from "../tree/labels.ts";
import { type Field, holdsValue } from "./pieces.ts";

export function namesOf(field: Field): string[] {
  const labels = labelsOf(field).map((label) => label.textContent ?? "");
  const referred = referredBy(field, "aria-labelledby").map((label) => label.textContent ?? "");
  return [...labels, ...referred, field.ariaLabel ?? "", field.name, field.id].filter(Boolean);
}

export function isPasswordField(node: Node): node is HTMLInputElement {
  if (!(node instanceof HTMLInputElement && holdsValue(node))) return false;
  if (node.type !== "text") return node.type === "password";
  return (
    state.unveiled.has(node) ||
    node.autocomplete.endsWith("password") ||
    namesOf(node).some((name) => /pass(word|wd|phrase)\W*$/i.test(name)) ||
    /disc|circle|square/.test(getComputedStyle(node).getPropertyValue("-webkit-text-security"))
  );
}
