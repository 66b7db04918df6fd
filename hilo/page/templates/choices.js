// The reader's table lives in the address, as in ?players=7&rules=beat-the-deck+post.
// The controls only write that, and the page only shows what it says.
{
  // In JupyterLab the document has long since loaded, and the address is not ours to change.
  const inPage = document.readyState === "loading";
  const choice = new URLSearchParams(inPage ? location.search : "");
  const root = document.currentScript?.closest(".jp-Notebook") ?? document;
  const one = (selector) => root.querySelector(selector);
  const all = (selector) => [...root.querySelectorAll(selector)];
  const element = (tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });
  const ticked = () => all(".rules [data-game]:not([hidden]) :checked");

  const choose = (key, value) => {
    choice.set(key, value);
    show();
    if (!inPage) return;
    history.replaceState(history.state, "", `?${choice}${location.hash}`);
    dispatchEvent(new Event("hilo:address"));
  };

  const showSize = () => {
    const options = [...one("[name=players]").options];
    const { value } = options.find((o) => o.value === choice.get("players")) ?? options.find((o) => o.defaultSelected);
    for (const select of all("[name=players]")) select.value = value;
    for (const block of all("[data-players]")) block.hidden = block.dataset.players !== value;
    return value;
  };

  const showRules = (size) => {
    const data = one(".rules script");
    const choices = JSON.parse(data.textContent);
    const keyed = (key) => choices.find((rules) => rules.key === key);
    const chosen = keyed(choice.get("rules")) ?? keyed(data.dataset.default);
    const games = all(".rules [name=game]");
    const game = games.find((g) => g.value === chosen.key) ?? games.find((g) => chosen.key.startsWith(g.value));
    game.checked = true;
    for (const rules of all(".rules [data-game]")) rules.hidden = rules.dataset.game !== game.value;
    for (const box of all(".rules [data-sets]")) box.checked = chosen.key.split(" ").includes(box.value);

    one(".rules output").innerHTML = chosen.told[size];
    one(".rule-card bdi")?.replaceChildren(chosen.name);
    one(".rule-card ol")?.replaceChildren(...chosen.card.map((line) => element("li", line)));
    for (const name of all("[data-players] tbody th")) name.parentNode.classList.toggle("chosen", name.textContent === chosen.name);
    if (size in chosen.sips) showAmongOthers(choices.map((rules) => rules.sips[size]), chosen.sips[size]);
  };

  const showAmongOthers = (sips, mine) => {
    const [least, most] = [Math.min(...sips), Math.max(...sips)];
    const mark = (tag, value) => {
      const made = element(tag);
      made.style.left = `${(100 * (value - least)) / (most - least || 1)}%`;
      return made;
    };
    const ends = ["Gentlest", "The dot is yours", "Most brutal"].map((words) => element("span", words));
    one(".strip").replaceChildren(...sips.map((value) => mark("i", value)), mark("b", mine), ...ends);
  };

  const chooseRules = ({ target }) => {
    // House rules that set the same thing, such as Post and Pole, rule each other out.
    const kept = ticked().filter((box) => box === target || box.dataset.sets !== target.dataset.sets);
    const house = target.name === "game" ? [] : kept.map((box) => box.value);
    choose("rules", [one(".rules [name=game]:checked").value, ...house].join(" "));
  };

  const printCard = () => {
    document.body.classList.add("card-only");
    addEventListener("afterprint", () => document.body.classList.remove("card-only"), { once: true });
    print();
  };

  const show = () => showRules(showSize());

  const start = () => {
    for (const select of all("[name=players]")) select.onchange = () => choose("players", select.value);
    for (const input of all(".rules input")) input.onchange = chooseRules;
    for (const button of all(".rule-card button")) button.onclick = printCard;
    for (const control of all("[data-scripted]")) control.hidden = false;
    show();
  };

  if (inPage) addEventListener("DOMContentLoaded", start);
  else start();
}
