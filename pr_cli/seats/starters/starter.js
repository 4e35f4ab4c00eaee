// My Puerto Rico bot. Each line of stdin is a JSON message, and a "decide" message needs one line
// of stdout as its answer.

const WISH_LIST = ["guild-hall", "customs-house", "harbor", "factory"];

// Return one of `legal`, such as "role builder" or "ship corn 5".
// `console.error(view)` shows all that there is to know. Keep `console.log` for the answer.
function choose({ seat, decision, legal, view }) {
  // Build the first building of the wish list that we can.
  if (decision === "builder") {
    const wish = WISH_LIST.find((building) => legal.includes(`build ${building}`));
    if (wish) return `build ${wish}`;
  }

  // Choose the captain once we have four barrels to ship.
  const barrels = Object.values(view.players[seat].goods).reduce((sum, count) => sum + count);
  if (legal.includes("role captain") && barrels >= 4) return "role captain";

  // "auto" lets the built-in bot `greedy` make the decisions that you have no rule for yet.
  return "auto";
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.type === "decide") console.log(choose(message));
  });
});
