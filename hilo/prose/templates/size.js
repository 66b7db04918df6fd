// The reader's size of table lives in the address, as in ?players=7. The page holds a block for
// every size, and this shows the chosen one. It is an element of its own, so that it also starts
// when JupyterLab runs its cell again.
class PlayersChooser extends HTMLElement {
  connectedCallback() {
    const select = /** @type {HTMLSelectElement} */ (this.querySelector("select"));
    select.closest("label")?.removeAttribute("hidden");

    const notebook = this.closest(".jp-Notebook");
    if (notebook) {
      // The address is JupyterLab's own.
      select.onchange = () => showSize(notebook, select.value);
      showSize(notebook, select.value);
      return;
    }
    select.onchange = () => {
      const address = new URL(location.href);
      address.searchParams.set("players", select.value);
      history.pushState(null, "", address);
      dispatchEvent(new Event("hilo:address"));
    };
    addEventListener("hilo:address", () => followAddress(select));
    addEventListener("popstate", () => followAddress(select));
    followAddress(select);
  }
}

/**
 * Take the size from the address, or else the study's. The page's frame owns up to the difference.
 * @param {HTMLSelectElement} select
 */
function followAddress(select) {
  const size = new URLSearchParams(location.search).get("players");
  const options = [...select.options];
  const asked = options.find((option) => option.value === size);
  select.selectedIndex = (asked ?? options.find((option) => option.defaultSelected))?.index ?? 0;
  showSize(document, select.value);
}

/**
 * Show the blocks for one size of table. A fold that was open stays open.
 * @param {ParentNode} root
 * @param {string} size
 */
function showSize(root, size) {
  for (const choice of root.querySelectorAll(".by-size")) {
    const wasOpen = Boolean(choice.querySelector(":scope > :not([hidden]) details[open]"));
    for (const block of choice.children) {
      block.toggleAttribute("hidden", block.getAttribute("data-players") !== size);
    }
    for (const fold of choice.querySelectorAll("details")) fold.open = wasOpen;
  }
}

if (!customElements.get("hilo-players")) customElements.define("hilo-players", PlayersChooser);
