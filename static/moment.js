// A moment is a few seconds of animation on what has the class "moment". Any tap or key skips it.

const LONGEST_MS = 5000;
let timer;

function end() {
  for (const node of document.querySelectorAll(".moment")) node.classList.remove("moment");
}

export function play(node) {
  end();
  // Reading its layout lets the same animation start again.
  node.getBoundingClientRect();
  node.classList.add("moment");
  clearTimeout(timer);
  timer = setTimeout(end, LONGEST_MS);
}

for (const type of ["pointerdown", "keydown", "pagehide"]) addEventListener(type, end);
