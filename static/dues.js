// htmx says nothing when a tap at the door fails to reach the club.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  addEventListener(failure, ({ target }) => {
    const row = target.closest("li");
    const notice = row.querySelector(".notice") ?? row.appendChild(document.createElement("p"));
    notice.className = "notice error";
    notice.setAttribute("role", "alert");
    notice.textContent = "That didn’t go through. Check the Wi-Fi, then tap again.";
  });
}
