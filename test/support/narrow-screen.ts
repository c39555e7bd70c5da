// Visits every page that a site's links lead to, and lists what does not fit a narrow screen.

export const NARROW = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Runs in the page. `.matrix` may scroll by whole columns, and text may end in an ellipsis. */
function layoutFaults(width) {
  const faults = [];
  const { scrollWidth } = document.documentElement;
  if (scrollWidth > width) faults.push(`the page is ${scrollWidth} pixels wide`);

  const check = (element, boxes, text) => {
    let [left, right] = [0, width];
    for (let outer = element; outer !== document.body; outer = outer.parentElement) {
      const { overflowX, textOverflow } = getComputedStyle(outer);
      if (textOverflow === "ellipsis" && !element.matches(".badge")) return;
      if (overflowX === "visible") continue;
      const edge = outer.getBoundingClientRect();
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
    }
    const isCut = (box) => box.left < left - 1 || box.right > right + 1;
    const isScrolledAway = (box) => box.left >= right && element.closest(".matrix") !== null;
    if (boxes.some((box) => isCut(box) && !isScrolledAway(box))) faults.push(`${text} is cut off`);
    if (boxes.slice(1).some(({ top }) => top >= boxes[0].bottom - 2))
      faults.push(`${text} is split across lines`);
  };

  for (const badge of document.querySelectorAll(".badge"))
    check(badge, [...badge.getClientRects()], `the badge "${badge.textContent}"`);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { currentNode: node } = texts;
    const element = node.parentElement;
    if (!element.checkVisibility() || element.closest(".spoken, script, pre, code, textarea"))
      continue;
    // Moves and figures, but not the digits within a name or a hash.
    for (const { 0: figure, index } of node.data.matchAll(
      /(?<![\w.,:=@/-])[+±=-]?\d+([.,x-]\d+)*%?(?![\w-])/g,
    )) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + figure.length);
      const boxes = [...range.getClientRects()].filter((box) => box.width > 0);
      check(element, boxes, `"${figure}" in "${element.textContent.slice(0, 40)}"`);
    }
  }
  return faults;
}

/** Addresses with the same shape show the same kind of page. Each run, job and test is a kind of its own. */
function shapeOf(address) {
  const { pathname, searchParams } = new URL(address.slice(1), "http://site");
  const [section, ...rest] = pathname.split("/").filter(Boolean);
  const which = ["runs", "jobs", "lab"].includes(section) ? rest[0] : rest.length;
  return JSON.stringify([section, which, searchParams.size > 0, searchParams.has("forfeits")]);
}

async function settled(page) {
  await page.waitForFunction(
    () => document.querySelector("main > *") && !document.querySelector(".waiting"),
  );
  // Plots are drawn in effects, which run after the next frame.
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

/** Opens all the folded parts of the present page, and returns its faults. */
export async function faultsOf(page) {
  await settled(page);
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const button of document.querySelectorAll('button[aria-expanded="false"]')) button.click();
  });
  await settled(page);
  return page.evaluate(layoutFaults, page.viewportSize().width);
}

/** Follows the links from the present page. */
export async function crawl(page) {
  const addresses = [new URL(page.url()).hash || "#/"];
  const shapes = new Set(addresses.map(shapeOf));
  const faults = [];
  for (const address of addresses) {
    await page.evaluate(async (hash) => {
      if ((location.hash || "#/") === hash) return;
      location.hash = hash;
      await new Promise((done) =>
        addEventListener("hashchange", () => setTimeout(done), { once: true }),
      );
    }, address);
    faults.push(...(await faultsOf(page)).map((fault) => `${address.slice(0, 40)}: ${fault}`));
    const links = await page
      .locator('a[href^="#/"]')
      .evaluateAll((all) => all.map(({ hash }) => hash));
    for (const link of links) {
      if (!shapes.has(shapeOf(link))) addresses.push(link);
      shapes.add(shapeOf(link));
    }
  }
  return { addresses, faults };
}
