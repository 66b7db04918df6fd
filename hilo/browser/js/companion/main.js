// The companion: which evening is on show, and what each tap does to it.

import { focusNextButton, showBoard } from "#companion/board.js";
import { ignoreRepeatOfTap } from "#companion/buttons.js";
import { closeDialogs, openDialog } from "#companion/dialogs.js";
import {
  currentGame,
  hasBegun,
  isDealt,
  isHalfCalled,
  isStale,
  newEvening,
  withNextGame,
  withoutLastStep,
  withRules,
  withStep,
} from "#companion/evening.js";
import { recordOf, ruleSetsPlayed, totalsText } from "#companion/exports.js";
import { addressOf, readLink, termsAskedBy, termsInForce, termsOfSetup } from "#companion/link.js";
import { peopleIn } from "#companion/people.js";
import { fillPeopleForm, readPeopleForm } from "#companion/people-form.js";
import { Replay } from "#companion/replay.js";
import { fillRulesForm, readRulesForm } from "#companion/rules-form.js";
import { dateOf, termsChanges, told } from "#companion/sentences.js";
import * as storage from "#companion/storage.js";
import { showList, showOtherEvenings, showSummary } from "#companion/summary.js";
import { keepAwake } from "#companion/wake-lock.js";
import { writeAddress } from "#shared/address.js";
import { arrive, currentAddress, pointLinks, setAddress } from "#shared/location.js";
import { byId, download, element, say, showProblems } from "#shared/page.js";

/** @import { Evening, Step, Terms } from "#companion/evening.js" */
/** @import { Call } from "#engine/rules.js" */

let link = readLink("");
/** Whether the host has just come by the link, and has not yet said what to do about it. */
let linkIsNew = false;
let replay = new Replay(newEvening(termsOfSetup(link.setup)));
/** Until the host changes it, the evening on show is only what the address describes. */
let isKept = false;
let withOdds = false;

// Which evening is on show

/** Runs on opening, and whenever the address changes. */
function open() {
  linkIsNew = arrive();
  link = readLink(currentAddress());
  closeDialogs();
  if (!isKept) replay = new Replay(newEvening(termsOfSetup(link.setup)));
  catchUp();
}

/** Another tab may have played on. Play that only this page holds is never given up for it. */
function catchUp() {
  const { evenings, unreadable } = storage.loadAll();
  const [latest] = evenings;
  if (latest && storage.isAllSaved() && (!isKept || latest.touched > replay.evening.touched)) {
    replay = new Replay(latest);
    isKept = true;
    closeDialogs();
  }
  showOtherEvenings(evenings.filter(({ id }) => id !== replay.evening.id));
  byId("unreadable").hidden = !unreadable.length;
  show();
}

/** @param {string} notice says what was just done, where the evening's own news would not */
function show(notice = "") {
  const { evening, game } = replay;
  const screen = screenToShow();
  const isNewScreen = byId(screen).hidden;
  showProblems(screen === "problems" ? link.problems : []);
  for (const id of ["gap-question", "link-question", "play"]) byId(id).hidden = id !== screen;
  byId("unsaved").hidden = storage.isAllSaved();
  keepAwake(screen === "play" && game.seen.length > 0 && !game.over);

  if (screen === "gap-question") say("old-totals", totalsText(replay));
  if (screen === "link-question") {
    showList("link-changes", changesFrom(termsAskedBy(link, replay)));
    byId("new-from-link").hidden = !hasBegun(evening);
  }
  if (screen === "play") {
    linkIsNew = false;
    showBoard(replay, withOdds, notice);
    showSummary(replay);
    byId("new-evening").hidden = !hasBegun(evening);
  }
  showAddress();
  if (isNewScreen) {
    ignoreRepeatOfTap();
    scrollTo(0, 0);
  }
}

function screenToShow() {
  if (linkIsNew && link.problems.length) return "problems";
  if (isStale(replay.evening)) return "gap-question";
  if (linkIsNew && changesFrom(termsAskedBy(link, replay)).length) return "link-question";
  return "play";
}

/** The address follows the evening, unless it is a link that still awaits an answer. */
function showAddress() {
  if (linkIsNew) {
    history.replaceState(null, ""); // so that after a reload the link is new again
    pointLinks("your-table.html", currentAddress());
    return;
  }
  const address = addressOf(termsInForce(replay), link.setup);
  if (address !== currentAddress()) setAddress(address, "replaceState");
  pointLinks("your-table.html", address);
}

// Changing it

/** @param {Evening} evening */
function keep(evening, notice = "") {
  // The evening last touched is the one that opens, even if the clock has been put back.
  const touched = Math.max(Date.now(), replay.evening.touched + 1);
  replay = new Replay({ ...evening, touched });
  isKept = true;
  storage.save(replay.evening);
  show(notice);
}

/** @param {Step} step */
const add = (step) => keep(withStep(replay.evening, step));

/** @param {Evening["chosen"]} part */
function choose(part) {
  keep({ ...replay.evening, chosen: { ...replay.evening.chosen, ...part } });
}

/** @param {Terms} terms */
function changesFrom(terms) {
  return termsChanges(termsInForce(replay), terms, isDealt(currentGame(replay.evening)));
}

/** @param {Partial<Terms>} changes */
function changeTerms(changes) {
  const terms = { ...termsInForce(replay), ...changes };
  const { people, rules, limit, sipsPerShot } = terms;
  let evening = withRules({ ...replay.evening, limit, sipsPerShot }, rules);
  if (JSON.stringify(people) !== JSON.stringify(replay.people)) {
    evening = withStep(evening, { kind: "people", people });
  }
  keep(evening, changesFrom(terms).join(" "));
}

/** @param {Evening} evening @param {string} notice */
function switchTo(evening, notice) {
  ignoreRepeatOfTap();
  linkIsNew = false;
  keep(evening, notice);
  showOtherEvenings(storage.loadAll().evenings.filter(({ id }) => id !== evening.id));
  scrollTo(0, 0);
}

/** A link that is waiting describes the new evening. Otherwise those present carry on as they were. */
function startEvening() {
  const linked = linkIsNew && Object.values(link.stated).includes(true);
  const again = { ...termsInForce(replay), people: peopleIn(replay.present) };
  const evening = newEvening(linked ? termsOfSetup(link.setup) : again);
  switchTo(evening, "This is a new evening. The last is kept under “Evenings”, below.");
}

/** @param {string} id */
const storedEvening = (id) => storage.loadAll().evenings.find((evening) => evening.id === id);

async function copyTotals() {
  const text = totalsText(replay);
  let outcome = "Copied:";
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    outcome = "This browser will not copy for you. Select this text to copy it:";
  }
  byId("copied").replaceChildren(outcome, element("pre", {}, text));
}

/** What each button does with its value, by its name. @type {Record<string, (value: string) => void>} */
const actions = {
  place: (place) => choose({ place: Number(place) }),
  call: (call) => choose({ call: /** @type {Call} */ (call) }),
  card(value) {
    const { game, place, evening } = replay;
    const { call } = evening.chosen;
    if (game.waiting.length) {
      add({ kind: "lay", value: Number(value) });
    } else if (call && place !== undefined) {
      ignoreRepeatOfTap();
      add({ kind: "call", place, call, value: Number(value) });
    }
  },
  pass: () => add({ kind: "turn", person: replay.present[replay.game.left].id }),
  turn(id) {
    if (Number(id) !== replay.caller.id) add({ kind: "turn", person: Number(id) });
  },
  gift(id) {
    ignoreRepeatOfTap();
    add({ kind: "gift", person: Number(id) });
  },
  next() {
    ignoreRepeatOfTap();
    keep(withNextGame(replay.evening));
  },
  undo() {
    const { evening, events } = replay;
    if (isHalfCalled(evening)) keep({ ...evening, chosen: {} }, "Undone: the half-made call.");
    else keep(withoutLastStep(evening), `Undone: ${told(events[events.length - 1])}`);
  },
  odds() {
    withOdds = !withOdds;
    show();
  },

  people() {
    fillPeopleForm(replay);
    openDialog("people-form", () => changeTerms({ people: readPeopleForm() }));
  },
  rules() {
    fillRulesForm(replay.evening);
    say("rules-when", isDealt(currentGame(replay.evening)) ? "The next game" : "This game");
    openDialog("rules-form", () => changeTerms(readRulesForm()));
  },
  cancel: closeDialogs,

  followLink() {
    linkIsNew = false;
    changeTerms(termsAskedBy(link, replay));
  },
  ignoreLink() {
    linkIsNew = false;
    show();
  },
  carryOn: () => keep(replay.evening),
  startEvening,
  reopen(id) {
    const evening = storedEvening(id);
    if (evening) switchTo(evening, `Reopened: ${dateOf(evening)}.`);
  },
  askToDelete(id) {
    const evening = storedEvening(id);
    if (!evening) return;
    say("doomed-totals", totalsText(new Replay(evening)));
    openDialog("delete-form", () => {
      storage.remove(id);
      catchUp();
    });
  },

  copy: copyTotals,
  download(index) {
    const set = ruleSetsPlayed(replay)[Number(index)];
    download(set.file, "text/csv", recordOf(replay, set));
  },
  downloadUnreadable() {
    download("unreadable-evenings.txt", "text/plain", storage.loadAll().unreadable.join("\n"));
  },
};

byId("page").addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (!button?.name) return;
  // The page may have lain open since the last evening.
  if (button.closest("#play") && isStale(replay.evening)) return show();
  actions[button.name](button.value);
  if (button.disabled) focusNextButton();
});
byId("ignore-problems").addEventListener("click", () => {
  link = { ...link, problems: [] };
  setAddress(writeAddress(link.setup, link.stated), "replaceState");
  show();
});
addEventListener("popstate", open);
addEventListener("storage", ({ key }) => storage.isOurKey(key) && catchUp());
// A page hears of no change to storage while it is frozen, or in the back-forward cache.
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

byId("page").hidden = false;
open();
