// The pop-up card beside a thing on the table. It says what the thing is, and which moves it allows
// or why it allows none.

/** @import { Child, Game } from "../../table/types.js" */
/** @import { Offer, Shown } from "./types.js" */
import { allowLightDismiss, drawCard, placeBeside } from "../../table/buildings.js";
import { _ } from "../../common/messages.js";
import { barrel, byId, circle, drawTile, element } from "../../table/pieces.js";
import { offersAt } from "./board.js";
import { button, capitalized } from "../controls.js";
import { drawForecast } from "./forecast.js";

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
 * Return a picture of the tile, barrel or worker that `offer` is about, or false if there is none.
 * @param {Game} game @param {Offer} offer
 */
function pictureOf(game, { move, things }) {
  const [kind, id = move.split(" ")[1]] = (things[0] ?? "").split(":"); // a drawn tile is named by its move alone
  if (move.startsWith("forest")) return drawTile(game, "forest");
  if (kind === "own-goods" || kind === "supply") return barrel(game, id);
  if (kind === "arriving") return circle(id === "noble" ? "noble" : "colonist");
  return game.tiles.some((tile) => tile.id === id) && drawTile(game, id);
}

/**
 * Return a button that passes the move of `offer` to `action`. That is "move" to play it at once,
 * and "choose" to ask first if it has a warning. The button has a star if `shown` advises the move.
 * @param {Shown} shown @param {"move" | "choose"} action @param {Offer} offer @param {boolean} withEffect
 */
export function offerButton({ game, advised }, action, offer, withEffect = true) {
  const classes = ["choice", offer.move === "pass" && "pass", offer.warning && "warned", offer.move === advised && "advised"];
  const picture = pictureOf(game, offer);
  if (picture) picture.ariaHidden = "true";
  return button(action, offer.move, classes, picture, element("span", "", offerWords(offer, withEffect)));
}

/** @param {string} reason */
export const drawReason = (reason) => element("p", "why-not", `${capitalized(reason)}.`);

/**
 * Return each different warning that `offers` have.
 * @param {Offer[]} offers
 */
const drawWarnings = (offers) =>
  [...new Set(offers.map(({ warning }) => warning))].map((warning) => warning && element("p", "why-not", warning));

/**
 * Return the content of a card on which the player picks one of `offers`, or confirms the only one.
 * @param {Shown} shown @param {Offer[]} offers
 */
export const drawOffers = (shown, offers) => [drawWarnings(offers), offers.map((offer) => offerButton(shown, "move", offer))];

/**
 * Return the button that switches the player's own building `id` off or on, or if that has to wait
 * for their turn, a remark that says so.
 * @param {Shown} shown @param {string} id
 */
function drawSwitch({ asked }, id) {
  const move = asked?.switches[id];
  if (!move) return element("p", "soft", `${capitalized(_("buildings are switched on and off in your own turn"))}.`);
  return button("move", move, "switch", move.startsWith("off") ? _("Switch it off") : _("Switch it on"));
}

/**
 * Return the content of the card for the thing `node`. `withButtons` is false for a card that was
 * opened by hovering, which lists the moves as plain text.
 * @param {Shown} shown @param {HTMLElement} node @param {boolean} withButtons @returns {Child[]}
 */
export function cardContent(shown, node, withButtons) {
  const { game, asked, prices, result, table } = shown;
  const { building, role, thing = "" } = node.dataset;
  const [offers, isForSale] = [offersAt(asked, thing), thing.startsWith("market:")];
  const forecast = offers[0]?.forecast;
  const moves = offers.map((offer) => {
    const withEffect = !forecast && (!building || offer.effect !== game.buildings[building].effect);
    return withButtons ? offerButton(shown, "move", offer, withEffect) : !forecast && element("p", "would", offerWords(offer, withEffect));
  });
  // A player who taps a role or a building for sale may be trying to take it, so say why they cannot.
  const isWanted = withButtons && prices && !result && !offers.length && (role || isForSale);
  const notNow = asked ? _("Your turn: {task}", { task: asked.task }) : _("it is not your turn");
  const reasons = asked?.why_not[thing] ?? (isWanted ? [notNow] : []);
  const answer = [...drawWarnings(offers), ...moves, ...reasons.map(drawReason)].filter(Boolean);
  if (building) {
    const isOwn = withButtons && !result && thing.startsWith("own:");
    return [drawCard(game, building, isForSale ? prices?.[building] : undefined), answer, isOwn && drawSwitch(shown, building)];
  }
  if (role) {
    const title = element("h3", "", game.things[role]);
    return [title, forecast && drawForecast(game, forecast, table.deciding), answer, element("p", "about", game.role_texts[role])];
  }
  // Any other thing shows its label, unless the browser does that as a tooltip.
  const hasLabel = node.ariaLabel && (withButtons || !node.title);
  return answer.length || !hasLabel ? answer : [element("p", "", capitalized(node.ariaLabel ?? ""))];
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
 * Open the card beside `node`, unless `content` is empty. It takes the focus unless `isHovered`. A
 * role's card leaves the ships and the trading house in view if it can.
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
  card.scrollTop = 0;
  placeBeside(card, node, node.dataset.role ? byId("commons") : node);
  const first = card.querySelector(".choice");
  if (!isHovered) (first instanceof HTMLElement ? first : card).focus({ preventScroll: true });
}
