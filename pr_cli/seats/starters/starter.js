// My Puerto Rico bot. It reads one JSON message a line, and answers each "decide" with one line.

const WISH_LIST = ["guild-hall", "customs-house", "harbor", "factory"];

// Return one of `legal`, such as "role builder" or "ship corn 5".
// `console.error(view)` shows all that there is to know. Keep `console.log` for the answer.
function choose({ seat, decision, legal, view }) {
  if (decision === "builder") {
    const wish = WISH_LIST.find((building) => legal.includes(`build ${building}`));
    if (wish) return `build ${wish}`;
  }

  const barrels = Object.values(view.players[seat].goods).reduce((sum, count) => sum + count);
  if (legal.includes("role captain") && barrels >= 4) return "role captain";

  // The shipped bot `greedy` makes the decisions that you have no rule for yet.
  return "auto";
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.type === "decide") console.log(choose(message));
  });
});
