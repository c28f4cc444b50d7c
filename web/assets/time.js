// Shows each <time data-format> in the viewer's own zone and conventions.
(() => {
  const clock = { hour: "numeric", minute: "2-digit" };
  const day = { month: "short", day: "numeric" };
  const relative = new Intl.RelativeTimeFormat("en");

  const formats = {
    date: (at) => at.toLocaleDateString([], { ...day, year: "numeric" }),
    datetime: (at, now) =>
      at.toLocaleString([], { ...day, ...clock, year: at.getFullYear() === now.getFullYear() ? undefined : "numeric" }),
    clock: (at, now) =>
      at.toDateString() === now.toDateString() ? at.toLocaleTimeString([], clock) : formats.datetime(at, now),
    relative(at, now) {
      const minutes = Math.round((at - now) / 60000);
      if (minutes === 0) return "just now";
      return Math.abs(minutes) < 90 ? relative.format(minutes, "minute") : formats.clock(at, now);
    },
  };

  function show() {
    for (const time of document.querySelectorAll("time[data-format]")) {
      time.textContent = formats[time.dataset.format](new Date(time.dateTime), new Date());
    }
  }

  show();
  setInterval(show, 20000);
  document.addEventListener("live:update", show);
  document.addEventListener("htmx:afterSwap", show);
})();
