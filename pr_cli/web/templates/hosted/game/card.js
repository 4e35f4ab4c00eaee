// The pop-up card beside a thing on the table. It says what the thing is, and which moves it allows
// or why it allows none.

/** @import { Child } from "../../table/types.js" */
/** @import { Offer, Shown } from "../types.js" */
import { allowLightDismiss, drawCard, placeBeside } from "../../table/buildings.js";
import { _ } from "../../common/messages.js";
import { byId, element } from "../../table/pieces.js";
import { offersAt } from "./board.js";
import { button, capitalized } from "../controls.js";

/**
 * The element that the card was last opened for.
 * @type {HTMLElement | null}
 */
let subject = null;

allowLightDismiss();

/** @param {Offer} offer @param {boolean} withEffect */
const offerWords = ({ words, effect }, withEffect) => [
  element("b", "", capitalized(words)),
  withEffect && effect && element("small", "", effect),
];

/**
 * Return a button that plays the move of `offer`.
 * @param {Offer} offer @param {Child} [picture] @param {boolean} withEffect
 */
export const offerButton = (offer, picture, withEffect = true) =>
  button("move", offer.move, ["choice", offer.move === "pass" && "pass"], picture, element("span", "", offerWords(offer, withEffect)));

/** @param {string} reason */
export const drawReason = (reason) => element("p", "why-not", `${capitalized(reason)}.`);

/**
 * Return the content of the card for the thing `node`. `withButtons` is false for a card that was
 * opened by hovering, which lists the moves as plain text.
 * @param {Shown} shown @param {HTMLElement} node @param {boolean} withButtons @returns {Child[]}
 */
export function cardContent({ game, asked, prices, result }, node, withButtons) {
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
  // A player who taps a role or a building for sale may be trying to take it, so say why they
  // cannot. For any other thing show its label, since a touch screen has no tooltips.
  const isWanted = prices && !result && (role || thing.startsWith("market:"));
  if (isWanted) return [...said, drawReason(asked ? _("Your turn: {task}", { task: asked.task }) : _("it is not your turn"))];
  return said.length || !node.ariaLabel ? said : [element("p", "", capitalized(node.ariaLabel))];
}

/** Return whether the card was opened by a click or a key, and is still open. */
export const isCardHeld = () => byId("card").matches(":popover-open:not(.hovered)");

/** Close the card. If it had the focus, give that back to the thing that it was about. */
export function closeCard() {
  const hadFocus = byId("card").contains(document.activeElement);
  byId("card").togglePopover(false);
  if (hadFocus) subject?.focus({ preventScroll: true });
}

/**
 * Open the card beside `node`, unless `content` is empty. It takes the focus unless `isHovered`.
 * @param {HTMLElement} node @param {Child[]} content @param {boolean} isHovered
 */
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
