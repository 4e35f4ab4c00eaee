// The text beside the replay's table: what happened, and the coach's advice on the next move.

/** @import { Advice, Step } from "./types.js" */
/** @import { Game } from "../table/types.js" */
import { _ } from "../common/messages.js";
import { element, withPlayers } from "../table/pieces.js";

/**
 * Return the story's entry for one step, highlighted if `isFresh`. A bot's note comes right after
 * the sentence about its move, and before the move's consequences.
 * @param {Game} game @param {Step} step @param {boolean} isFresh
 */
function drawEntry(game, { sentences, remarks }, isFresh) {
  const [move, ...sequel] = sentences.map((text) => element("p", "", withPlayers(game, text)));
  /** @param {...string} kinds */
  const said = (...kinds) =>
    remarks
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ kind, words, quoted }) => element("p", kind, withPlayers(game, words), quoted));
  return element("li", isFresh && "fresh", move, said("note"), sequel, said("fault", "result"));
}

/** @param {Step[]} steps @param {number} at */
const beginsPhase = (steps, at) => at === 0 || steps[at - 1].closes_phase;
/** @param {{ round: number, phase: string }} step */
const titleOf = ({ round, phase }) => _("Round {round} · {phase}", { round, phase });

/**
 * Return a heading for `steps`: their round and phases, or their range of rounds.
 * @param {Step[]} steps
 */
export function headingOf(steps) {
  const [first, last] = [steps[0].round, steps[steps.length - 1].round];
  if (first !== last) return _("Rounds {first} to {last}", { first, last });
  const phases = steps.filter((_step, at) => beginsPhase(steps, at)).map(({ phase }) => phase);
  return titleOf({ round: first, phase: phases.join(", ") });
}

/**
 * Return an entry for each of `steps`. Those from the index `fresh` on are highlighted, since their
 * changes are the ones marked on the table. If there are several phases, each gets a title.
 * @param {Game} game @param {Step[]} steps @param {number} fresh
 */
export function drawStory(game, steps, fresh) {
  const hasTitles = steps.slice(0, -1).some((step) => step.closes_phase);
  return steps.map((step, at) => {
    const entry = drawEntry(game, step, at >= fresh);
    if (hasTitles && beginsPhase(steps, at)) entry.prepend(element("h3", "label", titleOf(step)));
    return entry;
  });
}

/**
 * Return the coach's `advice` on a move. Its reasons are folded away unless `isOpen`.
 * @param {Game} game @param {Advice} advice @param {boolean} isOpen
 */
export function drawAdvice(game, advice, isOpen) {
  /** @param {string} text */
  const line = (text) => element("li", "", withPlayers(game, text));
  const reasons = element(
    "details",
    "",
    element("summary", "", _("Why it is better, on average")),
    element("ul", "", advice.reasons.map(line)),
    element("h4", "", advice.retry),
    element("code", "", advice.command),
  );
  reasons.open = isOpen;
  return [
    element("h3", "", withPlayers(game, advice.title)),
    element("p", "played", advice.played),
    element("p", "better", advice.better),
    reasons,
  ];
}
