// Draws a position. Each function takes it together with the one before, and marks what differs.
// Every figure comes from the engine: nothing here knows a rule.

function drawRole(role, now, before) {
  const chooser = now.choosers[role];
  const taken = chooser !== undefined;
  const coins = now.roles[role];
  const classes = ["role", taken && "taken", now.role === role && "current"];
  const card = element(
    "li",
    [...classes, taken && chooser !== before.choosers[role] && "changed"],
    element("span", "name", role.replace(/-\d$/, "")),
    taken && seatTag(chooser),
    coins > 0 && amount("doubloons", icon("doubloon"), coins, before.roles[role]),
  );
  return withData(card, { role });
}

function berths(size, goods) {
  return times(size, (at) => (at < goods.length ? barrel(goods[at]) : element("span", "berth")));
}

function drawShip(ship, before) {
  const hold = element("div", "row", berths(ship.size, times(ship.load, () => ship.good)));
  const classes = ["ship cargo", differs(ship, before) && "changed"];
  const cargo = ship.load ? `${ship.load} ${ship.good}` : "empty";
  const hull = element("div", "hull", `${ship.load}/${ship.size}`);
  return labelled(element("div", classes, hold, hull), `ship of ${ship.size}: ${cargo}`);
}

function drawColonistShip(now, before) {
  const aboard = element(
    "div",
    "row",
    amount("colonist-ship", circle("colonist"), now.colonist_ship, before.colonist_ship),
    game.nobles && amount("noble-ship", circle("noble"), now.noble_ship, before.noble_ship),
  );
  return element("div", "ship arrivals", aboard, element("div", "hull", "colonists"));
}

function drawTradingHouse(now, before) {
  const house = element("div", "row house", berths(game.spaces.trading_house, now));
  return element("div", differs(now, before) && "changed", house);
}

function drawTile(kind, worker, changed) {
  const tile = element("div", ["tile", kind, changed && "changed"], icon(kind), worker && circle(worker));
  return withData(labelled(tile, worker ? `${kind}: ${worker}` : kind), { place: kind });
}

function drawFaceUp(now, before) {
  const tiles = now.map((kind) => drawTile(kind));
  return element("div", ["row", differs(now, before) && "changed"], tiles);
}

function drawBarrels(now, before) {
  return game.goods.map((good) => amount(good, barrel(good), now[good], before[good]));
}

function drawSupply(now, before) {
  const quarry = element("span", "barrel quarry", icon("quarry"));
  const pictures = { vp: icon("vp"), colonists: circle("colonist"), nobles: circle("noble"), quarries: quarry };
  const kinds = Object.keys(pictures).filter((kind) => kind !== "nobles" || game.nobles);
  return element(
    "div",
    "row stock",
    kinds.map((kind) => amount(kind, pictures[kind], now[kind], before[kind])),
    drawBarrels(now.goods, before.goods),
  );
}

function drawCommons(now, before) {
  const place = (name, title, content) =>
    withData(element("div", "", element("h2", "label", title), content), { area: name });
  const ships = now.ships.map((ship, at) => drawShip(ship, before.ships[at]));
  return [
    element("ul", "roles", game.roles.map((role) => drawRole(role, now, before))),
    element(
      "div",
      "places",
      place("ships", "Ships", element("div", "row sea", ships, drawColonistShip(now, before))),
      place("trading-house", "Trading house", drawTradingHouse(now.trading_house, before.trading_house)),
      place("face-up", `Face up · ${now.stack} in the stack`, drawFaceUp(now.face_up, before.face_up)),
      place("supply", "Supply", drawSupply(now.supply, before.supply)),
    ),
  ];
}

const plots = (count) => times(count, () => element("div", "plot"));

function drawIsland(now, before) {
  const tiles = game.tiles.flatMap(({ id, circles }) => {
    const staff = (player) => workersOn(player, id, player.island[id] ?? 0);
    const earlier = staff(before);
    return staff(now).map((worker, at) => drawTile(id, circles > 0 && worker, worker !== earlier[at]));
  });
  const size = (player) => Object.values(player.island).reduce((sum, count) => sum + count, 0);
  const classes = ["island", size(now) < size(before) && "changed"];
  return element("div", classes, tiles, plots(game.spaces.island - tiles.length));
}

const colourOf = ({ good }) => (good ? `plant ${good}` : "");

function drawBuilding(id, now, before) {
  const facts = game.buildings[id];
  const look = (player) => ({
    owned: player.city.includes(id),
    off: player.off.includes(id),
    workers: workersOn(player, id, facts.circles),
  });
  const { off, workers } = look(now);
  const changed = differs(look(now), look(before));
  const node = element(
    "div",
    ["building", colourOf(facts), facts.spaces > 1 && "large", off && "off", changed && "changed"],
    element("span", "name", spoken(id)),
    element("span", "row", workers.map(circle), element("span", "points", facts.vp)),
  );
  const state = [`${facts.vp} VP`, ...workers, ...(off ? ["switched off"] : [])].join(", ");
  return withData(labelled(node, `${spoken(id)} (${facts.effect}): ${state}`), { place: id });
}

function drawCity(now, before) {
  const built = now.city.reduce((sum, id) => sum + game.buildings[id].spaces, 0);
  const buildings = now.city.map((id) => drawBuilding(id, now, before));
  return element("div", "city", buildings, plots(game.spaces.city - built));
}

function drawSanJuan(now, before) {
  const waiting = (sort, worker) =>
    amount(`${sort}-in-san-juan`, circle(worker), now[sort]["san-juan"] ?? 0, before[sort]["san-juan"] ?? 0);
  return [
    element("span", "label", "San Juan"),
    waiting("colonists", "colonist"),
    game.nobles && waiting("nobles", "noble"),
  ];
}

function drawPlayer(seat, position, earlier) {
  const [now, before] = [position.players[seat], earlier.players[seat]];
  const badge = (text, kind) => element("span", ["badge", kind], text);
  const name = element("h2", "", `P${seat + 1} `, element("bdi", "", game.names[seat]));
  name.title = game.names[seat];
  const score = amount("score", null, now.score, before.score);
  score.classList.add("score");
  const board = element(
    "article",
    `card player series-${seat}`,
    element(
      "header",
      "",
      emblem(seat),
      name,
      position.deciding === seat && badge("to move", "strong"),
      position.winners.includes(seat) && badge("winner", "strong"),
      position.forfeits.includes(seat) && badge("forfeit", "alarm"),
      score,
    ),
    element(
      "div",
      "row stock",
      amount("doubloons", icon("doubloon"), now.doubloons, before.doubloons),
      amount("vp", icon("vp"), now.vp, before.vp),
      drawBarrels(now.goods, before.goods),
    ),
    element("div", "estate", drawIsland(now, before), drawCity(now, before)),
    element(
      "div",
      "row san-juan",
      drawSanJuan(now, before),
      position.governor === seat && badge("governor"),
    ),
  );
  return withData(board, { seat });
}

function drawOffer(id, left, before) {
  const facts = game.buildings[id];
  const node = element(
    "li",
    ["building", colourOf(facts), left === 0 && "sold-out", left !== before && "changed"],
    element("span", "name", spoken(id)),
    element("span", "effect", facts.effect),
    element(
      "span",
      "row",
      amount("cost", icon("doubloon"), facts.cost),
      amount("vp", icon("vp"), facts.vp),
      element("span", "left", `${left} left`),
    ),
  );
  return withData(node, { building: id });
}

function drawMarket(now, before) {
  const columns = [];
  const byCost = (one, other) => game.buildings[one].cost - game.buildings[other].cost;
  for (const id of Object.keys(now).sort(byCost)) {
    (columns[game.buildings[id].column] ??= []).push(drawOffer(id, now[id], before[id]));
  }
  return columns.flatMap((offers) => element("ul", "", offers));
}

/** Leaves in place the parts that look as they did, since laying them out takes most of the time. */
function fill(id, parts) {
  const holder = document.getElementById(id);
  if (holder.children.length !== parts.length) holder.replaceChildren(...parts);
  parts.forEach((part, at) => {
    if (!part.isEqualNode(holder.children[at])) holder.children[at].replaceWith(part);
  });
}

function drawTable(now, before) {
  fill("commons", drawCommons(now, before));
  fill("players", game.names.map((_, seat) => drawPlayer(seat, now, before)));
  fill("market", drawMarket(now.supply.buildings, before.supply.buildings));
}
