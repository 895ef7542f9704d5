// A button with data-copy="ID" copies that text box. It starts hidden, for want of this script.
for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", () => {
    const box = document.getElementById(button.dataset.copy);
    box.select();
    box.setSelectionRange(0, box.value.length); // iOS ignores select().
    // The clipboard API is missing over plain HTTP, which is how house Wi-Fi is served.
    const copied = document.execCommand("copy");
    button.textContent = copied ? "Copied. Now paste it" : "Press and hold the text to copy it";
    if (copied) button.focus();
  });
}
