(() => {
  const all = selector => [...document.querySelectorAll(selector)];

  // The reader's choices live in the address, so they go along to the site's other pages.
  const written = new WeakMap();
  function carry() {
    for (const link of all("a[href]:not([download])")) {
      if (!written.has(link)) written.set(link, link.getAttribute("href"));
      const page = written.get(link).match(/^(?!\/)([^:?#]+\.html)(#.*)?$/);
      if (page) link.setAttribute("href", page[1] + location.search + (page[2] ?? ""));
    }
  }
  carry();
  addEventListener("hilo:address", carry);
  addEventListener("popstate", carry);

  // A table that is wider than the screen says so, and takes the arrow keys.
  for (const frame of all(".scrolls")) {
    const watch = new ResizeObserver(() => requestAnimationFrame(() => {
      const wide = frame.scrollWidth > frame.clientWidth + 1;
      frame.classList.toggle("wide", wide);
      wide ? frame.setAttribute("tabindex", "0") : frame.removeAttribute("tabindex");
    }));
    [frame, ...frame.children].forEach(element => watch.observe(element));
  }

  // A link from a meaning may lead further down this very page.
  for (const link of all(".meaning a")) link.onclick = () => link.parentElement.hidePopover();

  // Folded tables are printed too.
  addEventListener("beforeprint", () => {
    const folded = all("details:not([open])");
    folded.forEach(fold => fold.open = true);
    addEventListener("afterprint", () => folded.forEach(fold => fold.open = false), {once: true});
  });
})();
