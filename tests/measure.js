// Run in a page by test_every_page.py. Each check returns a list of faults, in words.
window.measure = (() => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      // A table's headings may be shrunk to a dot, for screen readers only.
      (node) => node.checkVisibility() && !node.closest(".sr-only, .skip") && node.closest("thead")?.offsetWidth !== 1,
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

  // A word may end a line at its hyphen. A web or email address may break anywhere, and so may a
  // word that is wider than `room`.
  function* brokenWords(room) {
    const range = new Range();
    for (const text of all("body *").flatMap(texts)) {
      for (const { 0: word, index } of text.data.matchAll(/\S*[@/]\S*|[\p{L}\d]{2,}/gu)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const boxes = [...range.getClientRects()];
        const lines = distinct(boxes.map(({ top }) => top));
        const width = boxes.reduce((sum, box) => sum + box.width, 0);
        if (lines.length > 1 && width <= room && !/[@/]/.test(word))
          yield `broken word: ${word} in ${name(text.parentNode)}`;
      }
    }
  }

  // Text that runs out of its box is cut off, or lies across its neighbor.
  function* spills() {
    const moving = new Set(document.getAnimations().map(({ effect }) => effect.target));
    const range = new Range();
    for (const text of all("body *:not(svg *, textarea)").flatMap(texts)) {
      range.selectNode(text);
      const { left, right } = range.getBoundingClientRect();
      for (let box = text.parentNode; box !== document.body; box = box.parentNode) {
        const { overflowX, textOverflow, position, marginLeft } = getComputedStyle(box);
        if (overflowX === "auto" || textOverflow === "ellipsis") break;
        const edges = box.getBoundingClientRect();
        if (edges.width && (right > edges.right + 2 || left < edges.left - 2))
          yield `spills: ${text.data.trim().slice(0, 20)} out of ${name(box)}`;
        // These leave their parents on purpose.
        if (/absolute|fixed/.test(position) || parseFloat(marginLeft) < 0 || moving.has(box)) break;
      }
    }
  }

  // A wide table may scroll sideways, if the keyboard can scroll it and a row's name can be seen
  // together with any one of its figures.
  function* wideTables() {
    for (const frame of all(".scroll").filter((node) => node.scrollWidth > node.clientWidth + 1)) {
      if (!frame.matches("[tabindex], :has(a, button, input)")) yield "wide table: out of the keyboard’s reach";
      const widest = (cells) => Math.max(0, ...cells.map((cell) => cell.offsetWidth));
      const [names, figures] = ["th", "td:not([colspan])"].map((tag) => [...frame.querySelectorAll(`tbody ${tag}`)]);
      const beside = names.filter((cell) => getComputedStyle(cell).display === "table-cell");
      if (widest(beside) + widest(figures) > frame.clientWidth + 1)
        yield `wide table: no room for a name and a figure in ${name(frame.querySelector("table"))}`;
    }
  }

  // What is folded away must fit too.
  function fit(room) {
    const folded = document.querySelectorAll(".fold:not([open])");
    for (const fold of folded) fold.open = true;
    const faults = [...tooWide(), ...brokenWords(room), ...spills(), ...wideTables()];
    for (const fold of folded) fold.open = false;
    return faults;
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
    // At this size a long name can be wider than a phone, less its margins.
    largeLayout: () => distinct(fit(0.75 * innerWidth)),
    layout: () => distinct([...fit(Infinity), ...tooSmall(), ...unmarkedTabs(), ...wording()]),
    styles: () => [...document.querySelectorAll("style")].map((style) => style.textContent).join(""),
    assets: () =>
      distinct(performance.getEntriesByType("resource").map((entry) => entry.name)).filter((url) => /\.(css|js)$/.test(url)),
  };
})();
