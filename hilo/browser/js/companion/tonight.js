// The evening on show: which one it is, what must be asked before it goes on, and how it changes.

import { showBoard } from "#companion/board.js";
import { ignoreRepeatOfTap } from "#companion/buttons.js";
import { closeDialogs } from "#companion/dialogs.js";
import {
  hasBegun,
  isStale,
  isUnderWay,
  newEvening,
  withRules,
  withStep,
} from "#companion/evening.js";
import { totalsText } from "#companion/exports.js";
import { addressOf, readLink, termsAskedBy, termsInForce, termsOfSetup } from "#companion/link.js";
import { peopleIn } from "#companion/people.js";
import { Replay } from "#companion/replay.js";
import { dateOf, termsChanges } from "#companion/sentences.js";
import * as storage from "#companion/storage.js";
import { showList, showOtherEvenings, showSummary } from "#companion/summary.js";
import { keepAwake } from "#companion/wake-lock.js";
import { writeAddress } from "#shared/address.js";
import { arrive, currentAddress, pointLinks, setAddress } from "#shared/location.js";
import { byId, say, showProblems } from "#shared/page.js";

/** @import { Evening, Terms } from "#companion/evening.js" */

/** How long the host may look at an old evening, without playing, before being asked again. */
const LOOK_MS = 15 * 60 * 1000;

let link = readLink("");
/** Whether the host has just come by the link, and has not yet said what to do about it. */
let linkIsNew = false;
export let replay = new Replay(newEvening(termsOfSetup(link.setup)));
/** Until the host changes it, the evening on show is only what the address describes. */
let isKept = false;
/** When the host last chose to go on with an old evening. */
let resumedAt = 0;

// Showing it

/** Runs on opening, and whenever the address changes. */
export function open() {
  linkIsNew = arrive();
  link = readLink(currentAddress());
  closeDialogs();
  if (!isKept) replay = new Replay(newEvening(termsOfSetup(link.setup)));
  catchUp();
}

/** Another tab may have played on. Play that only this page holds is never given up for it. */
export function catchUp() {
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

export function screenToShow() {
  if (linkIsNew && link.problems.length) return "problems";
  if (isStale(replay.evening) && Date.now() - resumedAt > LOOK_MS) return "gap-question";
  if (linkIsNew && changesFrom(termsAskedBy(link, replay)).length) return "link-question";
  return "play";
}

/** @param {string} notice says what was just done, where the evening's own news would not */
export function show(notice = "") {
  const { evening, game } = replay;
  const screen = screenToShow();
  const isNewScreen = byId(screen).hidden;
  showProblems(screen === "problems" ? link.problems : []);
  for (const id of ["gap-question", "link-question", "play"]) byId(id).hidden = id !== screen;
  keepAwake(screen === "play" && isUnderWay(evening) && !game.over);

  if (screen === "gap-question") say("old-totals", totalsText(replay));
  if (screen === "link-question") {
    showList("link-changes", changesFrom(termsAskedBy(link, replay)));
    byId("new-from-link").hidden = !hasBegun(evening);
  }
  if (screen === "play") {
    linkIsNew = false;
    showBoard(replay, notice);
    showSummary(replay);
    byId("unsaved").hidden = storage.isAllSaved();
    byId("new-evening").hidden = !hasBegun(evening);
  }
  showAddress();
  if (isNewScreen) {
    ignoreRepeatOfTap();
    scrollTo(0, 0);
  }
}

/** The address follows the evening, unless it is a link that still awaits an answer. */
function showAddress() {
  if (linkIsNew) {
    history.replaceState(null, ""); // so that after a reload the link is new again
  } else {
    const address = addressOf(termsInForce(replay), link.setup);
    if (address !== currentAddress()) setAddress(address, "replaceState");
  }
  pointLinks("your-table.html", currentAddress());
}

// Changing it

/** @param {Evening} evening */
export function keep(evening, notice = "") {
  // The evening last touched is the one that opens, even if the clock has been put back.
  const touched = Math.max(Date.now(), replay.evening.touched + 1);
  replay = new Replay({ ...evening, touched });
  isKept = true;
  storage.save(replay.evening);
  show(notice);
}

/** @param {Partial<Terms>} changes */
export function changeTerms(changes) {
  const terms = { ...termsInForce(replay), ...changes };
  const { people, limit, sipsPerShot } = terms;
  let evening = { ...replay.evening, limit, sipsPerShot };
  if (changes.rules) evening = withRules(evening, changes.rules);
  if (JSON.stringify(people) !== JSON.stringify(replay.people)) {
    evening = withStep(evening, { kind: "people", people });
  }
  keep(evening, changesFrom(terms).join(" "));
}

/** @param {Terms} terms */
const changesFrom = (terms) =>
  termsChanges(termsInForce(replay), terms, isUnderWay(replay.evening));

// Answering a link

export function followLink() {
  linkIsNew = false;
  changeTerms(termsAskedBy(link, replay));
}

export function ignoreLink() {
  linkIsNew = false;
  show();
}

export function ignoreProblems() {
  link = { ...link, problems: [] };
  setAddress(writeAddress(link.setup, link.stated), "replaceState");
  show();
}

// Choosing an evening

export function carryOn() {
  resumedAt = Date.now();
  show();
}

/** A link that is waiting describes the new evening. Without one, those present play on as before. */
export function startEvening() {
  const linked = linkIsNew && Object.values(link.stated).includes(true);
  const asBefore = { ...termsInForce(replay), people: peopleIn(replay.present) };
  const evening = newEvening(linked ? termsOfSetup(link.setup) : asBefore);
  switchTo(evening, "This is a new evening. The last is kept under “Evenings”, below.");
}

/** @param {Evening} evening */
export function reopen(evening) {
  resumedAt = Date.now();
  switchTo(evening, `Reopened: ${dateOf(evening)}.`);
}

/** @param {Evening} evening @param {string} notice */
function switchTo(evening, notice) {
  ignoreRepeatOfTap();
  linkIsNew = false;
  keep(evening, notice);
  showOtherEvenings(storage.loadAll().evenings.filter(({ id }) => id !== evening.id));
  scrollTo(0, 0);
}
