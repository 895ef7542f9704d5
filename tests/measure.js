// Run in a page by test_every_page.py. Each check returns a list of faults, in words.
window.measure = (() => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (node) => node.checkVisibility() && !node.closest(".sr-only, .skip"),
    );
  const name = (node) => `<${node.localName} class="${node.getAttribute("class") ?? ""}">`;
  const distinct = (faults) => [...new Set(faults)];
  const ownText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());

  function targetSize(node) {
    const boxes = [node, ...(node.labels ?? [])].map((each) => each.getBoundingClientRect());
    // A small target may be stretched by an invisible ::after.
    const stretched = parseFloat(getComputedStyle(node, "::after").height) || 0;
    return Math.max(...boxes.map(({ width, height }) => Math.min(width, Math.max(height, stretched))));
  }

  return {
    async axe(runOnly) {
      const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
      return violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`);
    },

    tooWide() {
      const { scrollWidth, clientWidth } = document.documentElement;
      if (scrollWidth <= clientWidth) return [];
      const out = all("body *:not(.scroll *)").find((node) => node.getBoundingClientRect().right > clientWidth + 1);
      return [`too wide: ${name(out ?? document.body)}`];
    },

    // A link within a line of text is as tall as the line.
    tooSmall: () =>
      distinct([
        ...all("a, button, summary, select, input")
          .filter((node) => getComputedStyle(node).display !== "inline" && targetSize(node) < 47.5)
          .map((node) => `small target: ${name(node)}`),
        ...all("body *")
          .filter((node) => ownText(node) && parseFloat(getComputedStyle(node).fontSize) < 17)
          .map((node) => `small text: ${name(node)}`),
      ]),

    wording: () => distinct(document.body.innerText.match(/\w+'\w+/g)).map((word) => `straight apostrophe: ${word}`),

    assets: () =>
      distinct(performance.getEntriesByType("resource").map((entry) => entry.name)).filter((url) => /\.(css|js)$/.test(url)),
  };
})();
