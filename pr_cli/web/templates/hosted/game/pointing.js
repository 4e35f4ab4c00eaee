// Choosing a thing on the table, such as a role or a barrel: by clicking or dragging it with a mouse
// or a finger, or by the keyboard.

/** @import { Child } from "../../table/types.js" */
/** @import { Load } from "./dragging.js" */
/** @import { Offer, Shown } from "./types.js" */
import { byId, targetOf, the } from "../../table/pieces.js";
import { offersAt, offersFrom } from "./board.js";
import { cardContent, closeCard, drawOffers, drawReason, isCardHeld, openCard } from "./card.js";
import { onAction } from "../controls.js";
import { watchDrags } from "./dragging.js";
import { catchQuickClicks } from "../quick_clicks.js";

const HOVER_DELAY = 350; // milliseconds for which the mouse rests on a thing before its card opens
const THING = "#game :is([data-thing], [data-building])";
const ANSWERS = "#game :is(.offered, .slot, #choices button, #finish button)";

/**
 * Return the elements that can answer the current question, in the order of the page.
 * @returns {HTMLElement[]}
 */
export const answers = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(ANSWERS)]);

/**
 * Return the selector for the elements on which a drag for `offer` may end.
 * @param {Offer} offer
 */
const targetsOf = ({ drag }) => `#game :is([data-thing="${drag?.[1]}"], [data-drop="${drag?.[1]}"])`;

/**
 * Let Enter and Space press the focused thing, and the arrow keys move between the answers.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const [control, answer] = [targetOf(event, "[role=button]"), targetOf(event, ANSWERS)];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.repeat && event.key === "Enter") {
    event.preventDefault(); // A key that is held down would answer one question after another.
  } else if (control && !control.matches("button") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    if (!event.repeat) control.click();
  } else if (step && answer) {
    event.preventDefault();
    const all = answers();
    all.at((all.indexOf(answer) + step) % all.length)?.focus();
  }
}

/**
 * Open the card beside `node` with `content`, and keep it open through a double click.
 * @param {HTMLElement} node @param {Child[]} content
 */
function holdCard(node, content) {
  openCard(node, content);
  catchQuickClicks(() => openCard(node, content));
}

/**
 * Open the card of the thing on which the mouse comes to rest.
 * @param {() => Shown | null} current
 */
function watchHovering(current) {
  let timer = 0;
  /** @type {HTMLElement | null} */
  let hovered = null;
  document.addEventListener("pointerdown", () => {
    clearTimeout(timer);
    if (!isCardHeld()) closeCard();
  });
  document.addEventListener("pointermove", (event) => {
    const node = event.pointerType === "mouse" && !event.buttons ? targetOf(event, THING) : null;
    if (node === hovered || isCardHeld()) return;
    hovered = node;
    clearTimeout(timer);
    closeCard();
    timer = setTimeout(() => {
      const shown = current();
      if (shown && node?.isConnected && !isCardHeld()) openCard(node, cardContent(shown, node, false), true);
    }, HOVER_DELAY);
  });
}

/**
 * Listen for clicks, drags, hovering and keys on the table. `current` returns the game as it is
 * shown, and `play` is called with the move that the player chooses.
 * @param {() => Shown | null} current @param {(move: string) => void} play
 */
export function watchThings(current, play) {
  let [pointer, closesCard] = ["", false];

  /**
   * Play the only one of `offers` if it has no warning. Otherwise open a card beside `node`, on which
   * the player picks or confirms.
   * @param {Offer[]} offers @param {HTMLElement} node
   */
  function choose(offers, node) {
    const shown = current();
    if (offers.length === 1 && !offers[0].warning) play(offers[0].move);
    else if (shown) holdCard(node, drawOffers(shown, offers));
  }

  /**
   * Act on a click on `node`: play its move if it stands for exactly one, and else open its card.
   *
   * A building or a role has a card that is worth reading first. A mouse user can do that by
   * hovering, so only their click plays at once. Nor does a tap that closes a card play anything.
   * @param {Shown} shown @param {HTMLElement} node @param {boolean} isByKey
   */
  function onClick(shown, node, isByKey) {
    const { thing, building, role } = node.dataset;
    const [offer, ...others] = offersAt(shown.asked, thing);
    const isByMouse = !isByKey && pointer === "mouse";
    const isMeant = isByMouse || ((offer?.repeats || !(building || role)) && (isByKey || !closesCard));
    if (offer && !others.length && !offer.warning && isMeant) return play(offer.move);
    holdCard(node, cardContent(shown, node, true));
  }

  /**
   * Act on the drop of `thing` on `under`: choose the move that this stands for, or say why that
   * place refuses it.
   * @param {string | undefined} thing @param {Element} under
   */
  function onDrop(thing, under) {
    const asked = current()?.asked ?? null;
    const offers = offersFrom(asked, thing).filter((offer) => under.closest(targetsOf(offer)));
    const place = under.closest("[data-thing], [data-drop]");
    if (!(place instanceof HTMLElement)) return;
    if (offers.length) choose(offers, place);
    else openCard(place, (asked?.why_not[place.dataset.thing ?? ""] ?? []).map(drawReason));
  }

  /** @param {HTMLElement} pressed @returns {Load | null} */
  function pickUp(pressed) {
    const node = pressed.closest(".draggable");
    if (!(node instanceof HTMLElement)) return null;
    const { thing } = node.dataset;
    const targets = offersFrom(current()?.asked ?? null, thing).flatMap((offer) => [...document.querySelectorAll(targetsOf(offer))]);
    const picture = node.matches(".amount") ? node.firstElementChild : null;
    return { node: picture ?? node, targets, drop: (under) => onDrop(thing, under) };
  }

  document.addEventListener("pointerdown", ({ pointerType }) => ([pointer, closesCard] = [pointerType, isCardHeld()]));
  document.addEventListener("click", (event) => {
    const [shown, node] = [current(), targetOf(event, THING)];
    if (shown && node && !node.closest(".placing")) onClick(shown, node, event.detail === 0);
  });
  onAction("choose", (move) => {
    const offers = current()?.asked?.offers.filter((offer) => offer.move === move) ?? [];
    if (offers.length) choose(offers, byId("turn"));
  });
  onAction("list", () => {
    const offers = current()?.asked?.offers.filter(({ things }) => things.length) ?? [];
    if (offers.length) choose(offers, the("[data-action=list]", HTMLElement));
  });
  byId("game").addEventListener("keydown", onKey);
  watchDrags(pickUp);
  watchHovering(current);
}
