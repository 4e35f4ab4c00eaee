// Where a player who chooses by `dice` would click next, once the page has a question and no move
// is unanswered; or null at the end of the game. It goes only by what the page shows.
async (dice) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pick = (nodes) => nodes[Math.floor(dice * nodes.length)];
  const isReady = () => all("#result h2").length || all("#turn.asked:not([aria-busy=true])").length;
  for (let waited = 0; !waited || !isReady(); waited += 1) {
    if (waited > 6000) throw new Error("no question has come");
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  if (all("#result h2").length) return null;

  const placing = () => (all(".town .slot").length && pick(all(".slot.empty"))) || all("[data-action=confirm]")[0];
  const buttons = all(":is(#choices, #finish) button");
  const node =
    pick(all("#card:popover-open .choice")) ??
    placing() ??
    pick(dice > 0.95 || !all(".offered").length ? [...buttons, ...all(".offered")] : all(".offered"));
  if (!node.closest("#card")) document.querySelector("#card").togglePopover(false);
  node.scrollIntoView({ block: "nearest" });
  const box = node.getBoundingClientRect();
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  const hit = document.elementFromPoint(x, y);
  if (!node.contains(hit)) throw new Error(`${node.outerHTML} is covered by ${hit?.outerHTML}`);
  const overflow = document.documentElement.scrollWidth - document.documentElement.clientWidth;
  if (overflow > 0) throw new Error(`the page is ${overflow} pixels too wide`);
  return { x, y, question: document.querySelector("#game").dataset.question };
}
