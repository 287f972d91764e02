// The practice console that `widgeon demo` serves. It is the smallest whole example of a widget.
import { Observation, PageState, Registry, Step, Transition } from "widgeon/widget";

const FORM = 'dialog"Create token"';

const createToken = Transition(
  "create_token",
  [
    // A refused name leaves the dialog open, and this closes it.
    Step("press", "Escape"),
    Step("click", 'button"Create token"'),
    Step("clear_and_type", `${FORM}/textbox"Name"`, { text: "$name" }),
    Step("select", `${FORM}/combobox"Expiry"`, { label: "$expiry" }),
    Step("click", `${FORM}/button"Create"`),
    Step("extract_secret", "#new-token", { name: "token" }),
  ],
  {
    params: { name: "str", expiry: ["7 days", "30 days", "90 days", "Never"] },
    defaults: { expiry: "30 days" },
    expect: 'row"$name"',
    fails_on: "alert",
  },
);

const revokeToken = Transition(
  "revoke_token",
  [Step("click", 'row"$name"/button"Revoke"'), Step("click", 'dialog"Revoke token"/button"Revoke"')],
  { params: { name: "str" }, expect: 'text"Revoked $name."', fails_on: "alert", confirm: true },
);

const registry = Registry({ description: "API tokens in the practice console", self_hosted: true });

registry.add(
  PageState("Tokens", {
    url_pattern: "/tokens$",
    entry: "/tokens",
    observations: [Observation("tokens", { selector: "tbody tr > :first-child", extract: "texts" })],
    transitions: [createToken, revokeToken],
  }),
  { transitions_to: ["Tokens"] },
);

export default registry;
