// The companion: what each tap does.

import { focusNextButton, toggleOdds } from "#companion/board.js";
import { ignoreRepeatOfTap } from "#companion/buttons.js";
import { closeDialogs, openDialog } from "#companion/dialogs.js";
import {
  isHalfCalled,
  isUnderWay,
  withNextGame,
  withoutLastStep,
  withStep,
} from "#companion/evening.js";
import { recordOf, ruleSetsPlayed, totalsText } from "#companion/exports.js";
import { fillPeopleForm, readPeopleForm } from "#companion/people-form.js";
import { Replay } from "#companion/replay.js";
import { fillRulesForm, readRulesForm } from "#companion/rules-form.js";
import { told } from "#companion/sentences.js";
import * as storage from "#companion/storage.js";
import {
  carryOn,
  catchUp,
  changeTerms,
  followLink,
  ignoreLink,
  ignoreProblems,
  keep,
  open,
  reopen,
  replay,
  screenToShow,
  show,
  startEvening,
} from "#companion/tonight.js";
import { byId, download, element, say } from "#shared/page.js";

/** @import { Evening, Step } from "#companion/evening.js" */
/** @import { Call } from "#engine/rules.js" */

/** @param {Step} step */
const add = (step) => keep(withStep(replay.evening, step));

/** @param {Evening["chosen"]} part */
function choose(part) {
  keep({ ...replay.evening, chosen: { ...replay.evening.chosen, ...part } });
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
      // Two quick taps lay two cards, since over a third of nine-card deals have a pair in a row.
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
    ignoreRepeatOfTap();
    if (isHalfCalled(evening)) keep({ ...evening, chosen: {} }, "Undone: the half-made call.");
    else keep(withoutLastStep(evening), `Undone: ${told(events[events.length - 1])}`);
  },
  odds() {
    toggleOdds();
    show();
  },

  people() {
    fillPeopleForm(replay);
    openDialog("people-form", () => changeTerms({ people: readPeopleForm() }));
  },
  rules() {
    fillRulesForm(replay.evening);
    say("rules-when", isUnderWay(replay.evening) ? "The next game" : "This game");
    openDialog("rules-form", () => changeTerms(readRulesForm()));
  },
  cancel: closeDialogs,

  followLink,
  ignoreLink,
  carryOn,
  startEvening,
  reopen(id) {
    const evening = storedEvening(id);
    if (evening) reopen(evening);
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
  if (button.closest("#play") && screenToShow() !== "play") return show();
  actions[button.name](button.value);
  if (button.disabled) focusNextButton();
});
byId("ignore-problems").addEventListener("click", ignoreProblems);
addEventListener("popstate", open);
addEventListener("storage", ({ key }) => storage.isOurKey(key) && catchUp());
// A page hears of no change to storage while it is frozen, or in the back-forward cache.
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

byId("page").hidden = false;
open();
