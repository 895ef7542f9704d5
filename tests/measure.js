// Run in a page by test_every_page.py. Each check returns a list of faults, in words.
window.measure = (() => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (node) => node.checkVisibility() && !node.closest(".sr-only, .skip"),
    );
  const name = (node) => `<${node.localName} class="${node.getAttribute("class") ?? ""}">`;
  const distinct = (faults) => [...new Set(faults)];
  const texts = (node) => [...node.childNodes].filter((child) => child.nodeType === 3 && child.data.trim());

  function targetSize(node) {
    const boxes = [node, ...(node.labels ?? [])].map((each) => each.getBoundingClientRect());
    // A small target may be stretched by an invisible ::after.
    const stretched = parseFloat(getComputedStyle(node, "::after").height) || 0;
    return Math.max(...boxes.map(({ width, height }) => Math.min(width, Math.max(height, stretched))));
  }

  // Text in a drawing shrinks with the drawing.
  const textSize = (node) => parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);

  function tooWide() {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return [];
    const out = all("body *:not(.scroll *)").find((node) => node.getBoundingClientRect().right > clientWidth + 1);
    return [`too wide: ${name(out ?? document.body)}`];
  }

  function* tooSmall() {
    for (const node of all("a, button, summary, select, input")) {
      // A link within a line of text is as tall as the line.
      if (getComputedStyle(node).display !== "inline" && targetSize(node) < 47.5) yield `small target: ${name(node)}`;
    }
    for (const node of all("body *")) {
      if (texts(node).length && textSize(node) < 16.99) yield `small text: ${name(node)}`;
    }
  }

  // A word may end a line at its hyphen. A web or email address may break anywhere.
  function* brokenWords(longest) {
    const range = new Range();
    for (const text of all("body *").flatMap(texts)) {
      for (const { 0: word, index } of text.data.matchAll(/\S*[@/]\S*|[\p{L}\d]{2,}/gu)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const lines = distinct([...range.getClientRects()].map(({ top }) => top));
        if (lines.length > 1 && word.length <= longest && !/[@/]/.test(word))
          yield `broken word: ${word} in ${name(text.parentNode)}`;
      }
    }
  }

  function* unmarkedTabs() {
    for (const link of document.querySelectorAll("nav a")) {
      const here = link.pathname === location.pathname;
      if (here && link.ariaCurrent !== "page") yield `not marked as current: ${link.textContent}`;
    }
  }

  const wording = () => (document.body.innerText.match(/\w+'\w+/g) ?? []).map((word) => `straight apostrophe: ${word}`);

  return {
    async axe(runOnly) {
      const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
      return violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`);
    },
    // At this size a phone's whole width holds only a dozen letters.
    largeLayout: () => distinct([...tooWide(), ...brokenWords(8)]),
    layout: () => distinct([...tooWide(), ...tooSmall(), ...brokenWords(Infinity), ...unmarkedTabs(), ...wording()]),
    styles: () => [...document.querySelectorAll("style")].map((style) => style.textContent).join(""),
    assets: () =>
      distinct(performance.getEntriesByType("resource").map((entry) => entry.name)).filter((url) => /\.(css|js)$/.test(url)),
  };
})();
