// Reads the table back from what the page shows: its words, its figures and its shapes.
() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const shape = (node) => node.querySelector("use").getAttribute("href").replace("#i-", "");
  const name = (node) => node.querySelector(".name").innerText.replaceAll(" ", "-");
  const amounts = (root) =>
    Object.fromEntries(
      all(root, "[data-amount]").map((node) => [node.dataset.amount, Number(node.querySelector(".figure").innerText)]),
    );
  const tally = (items) => items.reduce((counts, item) => ({ ...counts, [item]: (counts[item] ?? 0) + 1 }), {});
  const area = (id) => document.querySelector(`[data-area="${id}"]`);
  const placeOf = (circle) =>
    circle.closest(".tile") ? shape(circle.closest(".tile")) : name(circle.closest(".building"));

  const player = (board) => ({
    amounts: amounts(board),
    island: tally(all(board, ".tile").map(shape)),
    city: all(board, ".building").map(name),
    off: all(board, ".building.off").map(name),
    colonists: tally(all(board, ".estate .colonist").map(placeOf)),
    nobles: tally(all(board, ".estate .noble").map(placeOf)),
    badges: all(board, ".badge").map((badge) => badge.innerText).sort(),
  });

  return {
    roles: Object.fromEntries(all(document, ".role").map((card) => [card.dataset.role, amounts(card).doubloons ?? 0])),
    taken: all(document, ".role:has(.seat)").map((card) => card.dataset.role).sort(),
    ships: all(document, ".cargo").map((ship) => [all(ship, ".barrel, .berth").length, all(ship, ".barrel").map(shape)]),
    arriving: amounts(area("ships")),
    trading_house: all(area("trading-house"), ".barrel").map(shape),
    face_up: all(area("face-up"), ".tile").map(shape),
    supply: amounts(area("supply")),
    buildings: Object.fromEntries(
      all(document, "#market .building").map((node) => [name(node), parseInt(node.querySelector(".left").innerText)]),
    ),
    players: all(document, ".player").map(player),
  };
}
