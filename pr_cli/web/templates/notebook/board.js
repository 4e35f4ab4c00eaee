// Drawing one position in a notebook's frame, and keeping the frame as tall as the drawing.

/** @import { Catalog, Game, Position } from "../table/types.js" */
import { useCatalog } from "../common/messages.js";
import { explainBuildings } from "../table/buildings.js";
import { byId, the } from "../table/pieces.js";
import { drawTable } from "../table/table.js";

/** @type {{ game: Game, position: Position, catalog: Catalog }} */
const board = JSON.parse(byId("board").textContent);
const holders = { commons: byId("commons"), players: byId("players"), market: byId("market") };
useCatalog(board.catalog);
explainBuildings(board.game, the("main", HTMLElement));
drawTable(holders, board.game, board.position, board.position);

new ResizeObserver(() => {
  window.frameElement?.setAttribute("height", String(document.body.offsetHeight + 1));
}).observe(document.body);
