// Small comforts for forms, all of which work without them.
(() => {
  // A form that downloads a file never leaves the page, so it must come back to life.
  const busyFor = 8000;
  const release = (form) => form.removeAttribute("aria-busy");

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    setTimeout(release, busyFor, form);
  });
  addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach(release));

  document.addEventListener("change", ({ target }) => {
    if (target.closest("[data-submit]")) target.form.requestSubmit();
  });

  document.addEventListener("click", async ({ target }) => {
    const menu = document.querySelector("details.account[open]");
    if (menu && !menu.contains(target)) menu.open = false;

    const button = target.closest("[data-step], [data-print], [data-copy]");
    if (!button) return;
    const { step, copy } = button.dataset;
    if (step) {
      const input = button.parentElement.querySelector("input");
      input.stepUp(Number(step));
      input.dispatchEvent(new Event("change", { bubbles: true }));
    } else if (copy) {
      await navigator.clipboard.writeText(copy);
      button.textContent = "Copied";
    } else {
      print();
    }
  });

  // On a phone the current tab may lie beyond the edge.
  for (const tab of document.querySelectorAll("nav > [aria-current]")) {
    const bar = tab.parentElement;
    bar.scrollLeft = tab.offsetLeft - (bar.clientWidth - tab.offsetWidth) / 2;
  }
})();
