// The server's time, in seconds. A device's own clock may be minutes out.

const KEY = "bunco.behind";
const behind = () => Number(localStorage[KEY] ?? 0);

export const knowsTime = () => KEY in localStorage;
export const serverTime = () => Date.now() / 1000 + behind();

// A message only ever arrives late, so the quickest one on a connection is nearest the truth.
export function setClock(sentAt, first) {
  const gap = sentAt - Date.now() / 1000;
  if (first || gap > behind()) localStorage[KEY] = gap;
}
