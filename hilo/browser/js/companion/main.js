// The companion: which sitting is on show, and what each tap adds to it.

import { RECORD_FILE, recordFile, reviewCommand } from "#companion/afterwards.js";
import { buttonsIn, layOutBoard, showBoard } from "#companion/board.js";
import { replay } from "#companion/record.js";
import { load, save } from "#companion/saved.js";
import { leftOut } from "#companion/sentences.js";
import { readAddress, writeAddress } from "#shared/address.js";
import { data } from "#shared/data.js";
import { arrive, currentAddress, pointLinks, setAddress } from "#shared/location.js";
import { byId, download, element, say, showProblems } from "#shared/page.js";
import { has, titleOf } from "#shared/rules.js";
import { counted, isolated, listed } from "#shared/words.js";

/** @import { Step } from "#companion/record.js" */
/** @import { Sitting } from "#companion/saved.js" */
/** @import { Call } from "#engine/rules.js" */
/** @import { Setup } from "#shared/data.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
/** @type {Sitting} */
let sitting = { setup: data.defaults, steps: [] };
let withOdds = false;

/**
 * Shows the address's table, unless that would cost or rename a game in progress.
 * @param {boolean} [stale] the address is an old one, as after Back, so the game's own setup stands
 */
function open(stale) {
  const saved = load();
  const linked = readAddress(currentAddress()).setup;
  if (saved && (!currentAddress() || (stale && sameGame(saved.setup, linked)))) {
    const own = writeAddress(saved.setup);
    if (!currentAddress() || own !== writeAddress(linked)) setAddress(own, "replaceState");
  }
  const { setup, problems } = readAddress(currentAddress());
  const refused = setup.rules.wrong_suit === "miss";
  const usable = !problems.length && !refused;
  const fits = saved && usable && sameGame(saved.setup, setup);
  const conflict = saved && !(fits && described(saved.setup) === described(setup));

  pointLinks("your-table.html", writeAddress(setup));
  showProblems(problems);
  byId("refused").hidden = !refused;
  byId("conflict").hidden = !conflict;
  byId("switch").hidden = !usable;
  byId("rename").hidden = !fits;
  byId("play").hidden = !usable || Boolean(conflict);
  if (saved) say("saved-table", described(saved.setup));
  say("linked-table", described(setup));
  sitting = conflict ? saved : { steps: [], ...saved, setup };
  if (byId("play").hidden) return;
  if (saved && !stale) save(sitting); // the link may have brought a new limit

  say(
    "title",
    titleOf(setup.rules) +
      (setup.limit === null ? "" : `, with a limit of ${counted(setup.limit, "sip")}`),
  );
  say("left-out", leftOut(setup.rules));
  byId("command").replaceChildren(
    ...reviewCommand(setup.rules).flatMap((part) => [element("span", {}, part), " "]),
  );
  layOutBoard(setup);
  show();
}

/**
 * Whether the same steps mean the same at both tables.
 * @param {Setup} one
 * @param {Setup} other
 */
const sameGame = (one, other) =>
  has(one.rules, other.rules) && one.seats.length === other.seats.length;

/** @param {Omit<Sitting, "setup">} play goes on at the address's setup */
function adopt(play) {
  save({ ...play, setup: readAddress(currentAddress()).setup });
  open();
}

/** @param {Setup} setup */
const described = (setup) =>
  `${titleOf(setup.rules)}, with ${listed(setup.seats.map(({ name }) => isolated(name)))}`;

/**
 * The pile chosen. The only one open needs no tap.
 * @param {number[][]} piles
 */
function placeIn(piles) {
  const open = piles.flatMap((pile, place) => (pile.length ? [place] : []));
  return open.length === 1 ? open[0] : sitting.place;
}

function show() {
  const played = replay(sitting.setup, sitting.steps);
  showBoard(
    sitting.setup,
    played,
    { place: placeIn(played.game.piles), call: sitting.call },
    withOdds,
  );
}

/** @param {Omit<Sitting, "setup">} next */
function keep(next) {
  sitting = { ...next, setup: sitting.setup };
  byId("unsaved").hidden = save(sitting);
  show();
}

/** @param {Step} step */
const add = (step) => keep({ steps: [...sitting.steps, step] });
const now = () => replay(sitting.setup, sitting.steps);

/** What each button does, by its name. @type {Record<string, (value: string) => void>} */
const actions = {
  place: (place) => keep({ ...sitting, place: Number(place) }),
  call: (call) => keep({ ...sitting, call: /** @type {Call} */ (call) }),
  card(text) {
    const [{ game }, { call }, value] = [now(), sitting, Number(text)];
    const place = placeIn(game.piles);
    if (game.waiting.length) add({ kind: "lay", value });
    else if (call && place !== undefined) add({ kind: "call", place, call, value });
  },
  pass: () => add({ kind: "turn", seat: now().game.left }),
  turn(seat) {
    if (Number(seat) !== now().game.seat) add({ kind: "turn", seat: Number(seat) });
  },
  gift: (seat) => add({ kind: "gift", seat: Number(seat) }),
  next: () => add({ kind: "game" }),
  undo() {
    const halfMade = sitting.place !== undefined || sitting.call !== undefined;
    keep({ steps: halfMade ? sitting.steps : sitting.steps.slice(0, -1) });
  },
  odds() {
    withOdds = !withOdds;
    show();
  },
  download: () => download(RECORD_FILE, "text/csv", recordFile(sitting.setup, now().rows)),
  resume() {
    setAddress(writeAddress((load() ?? sitting).setup), "replaceState");
    open();
  },
  rename: () => adopt(sitting),
  ask() {
    byId("last-download").hidden = !sitting.steps.some(({ kind }) => kind === "call");
    dialog.showModal();
  },
  cancel: () => dialog.close(),
  afresh() {
    dialog.close();
    adopt({ steps: [] });
  },
};

byId("page").onclick = ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (!button?.name) return;
  actions[button.name](button.value);
  // A disabled button would drop the keyboard's focus, so it goes on to the next thing to tap.
  if (button.disabled) {
    const next = [...["piles", "calls", "cards"].flatMap(buttonsIn), byId("next")];
    const idle = ":disabled, #piles [aria-pressed=true]";
    next.find((each) => !each.matches(idle))?.focus({ preventScroll: true });
  }
};
byId("ignore-problems").onclick = () => {
  setAddress(writeAddress(readAddress(currentAddress()).setup), "pushState");
  open();
};
// Another tab may have played on, even while this one was asleep in the browser's history.
addEventListener("storage", () => open(true));
addEventListener("popstate", () => open(!arrive()));
addEventListener("pageshow", ({ persisted }) => persisted && open(true));

byId("page").hidden = false;
open(!arrive());
