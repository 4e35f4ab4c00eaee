// The rules, which every screen can open in a dialog. rules.html has their text.

import { the } from "../../table/pieces.js";
import { onAction } from "../controls.js";

/** Make each button for the action "rules" open the rules. */
export function offerRules() {
  onAction("rules", () => the("#rules", HTMLDialogElement).showModal());
}
