// When an update takes away the control that has the focus, the focus moves to the nearest box
// around it that is left, and Tab goes on from there. It never moves to another button, which a
// second Enter would press.

let trail = [];

const isGone = (node) => node.disabled || !node.getClientRects().length || getComputedStyle(node).visibility === "hidden";

addEventListener("focusin", (event) => {
  trail = event.target.matches(":focus-visible") ? event.composedPath().filter((node) => node.closest?.("main, header")) : [];
});
addEventListener("pointerdown", () => (trail = []));

// A frame later, because htmx and a closing dialog put the focus back by themselves if they can.
new MutationObserver(() => trail.length && requestAnimationFrame(rescue)).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "disabled", "open"],
});

function rescue() {
  if (!trail.length || !isGone(trail[0])) return;
  const box = trail.find((node) => !isGone(node));
  if (!box.hasAttribute("tabindex")) {
    box.tabIndex = -1;
    box.addEventListener("blur", () => box.removeAttribute("tabindex"), { once: true });
  }
  box.focus({ preventScroll: true });
}
