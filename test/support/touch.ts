// Real touch input through Chromium's DevTools protocol. The browser itself decides what is a scroll.

const STEPS = 8;

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Moves a finger in a straight line, and calls `beforeLifting` at its end. */
export async function swipe(page, from, to, beforeLifting = async () => {}) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", from);
  for (let step = 1; step <= STEPS; step++) {
    const along = (axis) => from[axis] + ((to[axis] - from[axis]) * step) / STEPS;
    await send("touchMove", { x: along("x"), y: along("y") });
  }
  await beforeLifting();
  await send("touchEnd");
  await session.detach();
}
