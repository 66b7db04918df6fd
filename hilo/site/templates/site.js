// What every page does, whatever its article holds. The braces keep these names out of the global
// scope, which an article's own scripts share.
{
  /** @param {string} selector */
  const all = (selector) => [
    .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)),
  ];

  /**
   * Links to earlier releases' pages named a table in their query, which only the planner reads
   * now. It gets the query as a fragment, which a browser never sends to the host.
   * @param {HTMLElement} notice
   */
  const offerPlanner = (notice) => {
    const query = new URLSearchParams(location.search);
    if (!query.has("players") && !query.has("rules")) return;
    const link = /** @type {HTMLAnchorElement} */ (notice.querySelector("a"));
    link.hash = location.search.slice(1);
    notice.hidden = false;
  };

  /**
   * While a box is wider than the screen, it says so, and can be focused and scrolled by keyboard.
   * @param {HTMLElement} box
   */
  const watchWidth = (box) => {
    const measure = () => {
      const isWide = box.scrollWidth > box.clientWidth + 1;
      box.classList.toggle("wide", isWide);
      if (isWide) box.setAttribute("tabindex", "0");
      else box.removeAttribute("tabindex");
    };
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    for (const element of [box, ...box.children]) observer.observe(element);
  };

  /**
   * A meaning never covers what has the keyboard's focus. It opens in the half of the screen that
   * its term is not in, and closes once the focus moves on.
   * @param {HTMLElement} meaning
   */
  const keepOutOfTheWay = (meaning) => {
    const terms = all(`.term[popovertarget="${meaning.id}"]`);
    for (const term of terms) {
      term.addEventListener("click", () => {
        const { top, bottom } = term.getBoundingClientRect();
        meaning.classList.toggle("above", (top + bottom) / 2 > innerHeight / 2);
      });
    }
    addEventListener("focusin", () => {
      const inUse = [meaning, ...terms].some((element) => element.matches(":focus-within"));
      if (!inUse) meaning.togglePopover(false);
    });
    // Its link may lead to another part of this very page.
    meaning.querySelector("a")?.addEventListener("click", () => meaning.hidePopover());
  };

  all(".old-link").forEach(offerPlanner);
  all(".scrolls, math[display=block]").forEach(watchWidth);
  all(".meaning").forEach(keepOutOfTheWay);
}
