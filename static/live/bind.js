// Fills in a page from a plain object, changing only what differs, so that no button is ever
// replaced under a finger.
//   data-show="key"           hidden unless the value is truthy
//   data-text="key"           its text
//   data-set="attribute:key"  attributes, several apart by spaces; false or null removes one
//   data-each="key"           one copy of its <template> for each item
//   data-do="name"            a tap calls that handler with the item

// A button that has just appeared, or whose item's `key` has changed, ignores taps for this long.
// That is the second half of a double tap, or a finger that was already on its way.
const SETTLE_MS = 450;
// An item's own `settle`, where a slow double tap or a second Enter would land in the next round.
export const ONCE_A_ROUND_MS = 1200;

const seen = new WeakMap();

export function bind(parent, model, { shown = true, first = false } = {}) {
  for (const node of parent.children) {
    const { show, text, set, each } = node.dataset;
    if (show) node.hidden = !model[show];
    const options = { shown: shown && !node.hidden, first };
    const words = String(model[text] ?? "");
    if (text && node.textContent !== words) node.textContent = words;
    for (const pair of set?.split(" ") ?? []) {
      const [name, key] = pair.split(":");
      if (model[key] === false || model[key] == null) node.removeAttribute(name);
      else node.setAttribute(name, model[key]);
    }
    if (node.dataset.do) watch(node, model, options);
    if (each) repeat(node, model[each] ?? [], options);
    else bind(node, model, options);
  }
}

function repeat(list, items, options) {
  const [template, ...copies] = list.children;
  for (const extra of copies.slice(items.length)) extra.remove();
  items.forEach((item, i) => {
    const copy = copies[i] ?? list.appendChild(template.content.firstElementChild.cloneNode(true));
    bind({ children: [copy] }, item, options);
  });
}

function watch(button, item, { shown, first }) {
  const meaning = shown && String(item.key);
  const was = seen.get(button);
  let since = was?.since ?? -Infinity;
  if (meaning && meaning !== was?.meaning && !first) {
    since = performance.now();
    button.classList.add("settling");
    setTimeout(() => seen.get(button).since === since && button.classList.remove("settling"), item.settle || SETTLE_MS);
  }
  seen.set(button, { meaning, since, item });
}

// For a tap that uncovers or moves the whole screen.
let uncovered;
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(uncovered);
  uncovered = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

export function onTap(handlers) {
  // Whatever the last page, a question or the menu was covering has just appeared too.
  if (document.referrer) settle();
  addEventListener("close", settle, { capture: true });
  document.querySelector(".menu summary").addEventListener("click", ({ target }) => target.parentElement.open && settle());
  let pressedAt = Infinity;
  addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp));
  addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    const { item, since } = seen.get(button) ?? {};
    const byFinger = event.detail > 0;
    const tooSoon = (byFinger && pressedAt < since) || (item?.settle && button.matches(".settling"));
    if (!item || tooSoon) return;
    // The sound's button stays in view, to show what it has become.
    const menu = button.dataset.do !== "sound" && button.closest(".menu");
    if (menu) (menu.open = false), settle();
    handlers[button.dataset.do]?.(item);
  });
}
