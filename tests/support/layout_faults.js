// What a player could not see or press on the game screen as it is now, in words.
() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const named = (node) => node.dataset.thing ?? (node.id || node.ariaLabel || node.textContent || node.className);
  const isInView = (node) => {
    const { left, right, top, bottom, width, height } = node.getBoundingClientRect();
    const spots = [[0.5, 0.2], [0.5, 0.8], [0.25, 0.5], [0.75, 0.5]];
    const isOnScreen = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
    return isOnScreen && spots.every(([x, y]) => node.contains(document.elementFromPoint(left + x * width, top + y * height)));
  };
  const canBeReached = (node) => {
    node.scrollIntoView({ block: "nearest" });
    return isInView(node);
  };
  const isTooWide = (node) => node.clientWidth > 1 && node.scrollWidth > node.clientWidth + 1;
  const isTooHigh = (node) => node.scrollHeight > node.clientHeight + 1;

  const answers = all("#scroller :is(.offered, .slot)");
  const fixed = all("#masthead button, #hand :is(.amount, .slot), #task, #helps button, #finish button, #choices button");
  const scrolled = document.querySelector("#scroller").scrollTop;
  const faults = [
    ...[...fixed, ...answers.slice(0, 1), ...all(".role.offered")].filter((node) => !isInView(node)).map((node) => `hidden: ${named(node)}`),
    ...answers.filter((node) => !canBeReached(node)).map((node) => `out of reach: ${named(node)}`),
    ...all("body, #masthead, #scroller, #hand, #turn, #game .card, #game .name, .player header, .forecast")
      .filter(isTooWide)
      .map((node) => `too wide: ${named(node)}`),
    ...all("body").filter(isTooHigh).map(() => "the page scrolls"),
  ];
  document.querySelector("#scroller").scrollTop = scrolled;
  return faults;
}
