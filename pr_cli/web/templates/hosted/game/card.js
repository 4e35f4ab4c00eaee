// The card beside a thing: what it is, what can be done with it, or why nothing can.

/** @import { Child } from "../../table/types.js" */
/** @import { Offer, Shown } from "../types.js" */
import { allowLightDismiss, drawCard, placeBeside } from "../../table/buildings.js";
import { _ } from "../../common/messages.js";
import { byId, element } from "../../table/pieces.js";
import { offersAt } from "./board.js";
import { button, capitalized } from "../controls.js";

/** @type {HTMLElement | null} */
let subject = null;

allowLightDismiss();

/** @param {Offer} offer @param {boolean} withEffect */
const offerWords = ({ words, effect }, withEffect) => [
  element("b", "", capitalized(words)),
  withEffect && effect && element("small", "", effect),
];

/** @param {Offer} offer @param {Child} [picture] @param {boolean} withEffect */
export const offerButton = (offer, picture, withEffect = true) =>
  button("move", offer.move, ["choice", offer.move === "pass" && "pass"], picture, element("span", "", offerWords(offer, withEffect)));

/** @param {string} reason */
export const drawReason = (reason) => element("p", "why-not", `${capitalized(reason)}.`);

/**
 * A card that is only hovered over has no buttons.
 * @param {Shown} shown @param {HTMLElement} node @param {boolean} withButtons @returns {Child[]}
 */
export function describe({ game, asked, prices, result }, node, withButtons) {
  const { building, role, thing = "" } = node.dataset;
  const price = building && thing.startsWith("market:") ? prices?.[building] : undefined;
  const about = building
    ? drawCard(game, building, price)
    : role
      ? [element("h3", "", game.things[role]), element("p", "", game.role_texts[role])]
      : [];
  const offers = offersAt(asked, thing).map((offer) => {
    const withEffect = !building || offer.effect !== game.buildings[building].effect;
    return withButtons ? offerButton(offer, null, withEffect) : element("p", "would", offerWords(offer, withEffect));
  });
  const said = [...about, ...offers, ...(asked?.why_not[thing] ?? []).map(drawReason)];
  if (!withButtons || offers.length || asked?.why_not[thing]) return said;
  // A finger has no tooltip, and one who taps a role or a building for sale may mean to take it.
  const isWanted = prices && !result && (role || thing.startsWith("market:"));
  if (isWanted) return [...said, drawReason(asked ? _("Your turn: {task}", { task: asked.task }) : _("it is not your turn"))];
  return said.length || !node.ariaLabel ? said : [element("p", "", capitalized(node.ariaLabel))];
}

export const isCardHeld = () => byId("card").matches(":popover-open:not(.hovered)");

export function closeCard() {
  const hadFocus = byId("card").contains(document.activeElement);
  byId("card").togglePopover(false);
  if (hadFocus) subject?.focus({ preventScroll: true });
}

/** @param {HTMLElement} node @param {Child[]} content @param {boolean} isHovered */
export function openCard(node, content, isHovered = false) {
  const card = byId("card");
  closeCard();
  if (!content.length) return;
  subject = node;
  card.classList.toggle("hovered", isHovered);
  card.replaceChildren(element("div", "", content));
  card.togglePopover(true);
  placeBeside(card, node);
  if (!isHovered) (card.querySelector("button") ?? card).focus({ preventScroll: true });
}
