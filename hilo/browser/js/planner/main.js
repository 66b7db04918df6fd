// The planner. The setup lives in the address: the form writes it there, and the page shows it.

import { showCards } from "#planner/card.js";
import { Form } from "#planner/form.js";
import { evening, idle, standIns } from "#planner/sentences.js";
import { share } from "#planner/share.js";
import { fromSide, SIDES, titlesIn } from "#planner/sides.js";
import { goTo, hold, ignoreSecondTap, steadily } from "#planner/steady.js";
import { STUDY_FILE, studyFile } from "#planner/study-file.js";
import { startWork, stopWork } from "#planner/work.js";
import { addressFromPlanner, readAddress, writeAddress } from "#shared/address.js";
import { arrive, currentAddress, pointLinks, setAddress } from "#shared/location.js";
import { byId, download, element, say, showProblems } from "#shared/page.js";
import { has } from "#shared/rules.js";
import { sameSeats } from "#shared/setup.js";

/** @import { Suggestion } from "#planner/gentler.js" */
/** @import { Side } from "#planner/sides.js" */
/** @import { Setup } from "#shared/data.js" */

const form = new Form(choose);
/** @type {string | undefined} */
let shownAddress;

/** Shows the address that the reader has come to, by a link, a reload or Back. */
function open() {
  const followedLink = arrive();
  if (currentAddress() !== shownAddress) show();
  if (followedLink && new URLSearchParams(shownAddress).has("card")) goTo(byId("card"));
}

function show() {
  shownAddress = currentAddress();
  const { setup, stated, problems } = readAddress(shownAddress);
  pointLinks("your-table.html", shownAddress);
  pointLinks("at-the-table.html", addressFromPlanner(setup, stated));
  steadily(() => {
    showProblems(problems);
    // The stylesheet shows and hides whole parts of the page by these classes.
    const { classList } = byId("page");
    classList.toggle("has-problems", problems.length > 0);
    classList.toggle("comparing", setup.versus !== null);
    classList.toggle("has-limit", setup.limit !== null);

    byId("title").replaceChildren(...titlesIn(setup).map((title) => element("b", {}, title)));
    say("evening", evening(setup));
    say("idle", idle(setup));
    say("stand-ins", standIns(setup));
    say("applied", "");
    say("shared", "");
    form.show(setup);
    showCards(setup);
    if (problems.length) stopWork();
    else startWork(setup, applySuggestion);
  });
}

/**
 * Makes a setup the next step in the browser's history. Whatever the host has changed is stated in
 * the address from then on, even at its default, so that the companion can tell that it was chosen.
 * @param {Setup} next
 */
function choose(next) {
  const { setup, stated } = readAddress(currentAddress());
  const address = writeAddress(next, {
    rules: stated.rules || next.versus !== null || !has(next.rules, setup.rules),
    seats: stated.seats || !sameSeats(next.seats, setup.seats),
    limit: stated.limit || next.limit !== setup.limit,
  });
  if (address !== currentAddress()) setAddress(address, "pushState");
  show();
}

/** @param {Suggestion} suggestion */
function applySuggestion({ title, outcome }) {
  ignoreSecondTap();
  byId("gentler").focus({ preventScroll: true }); // the button is about to go
  hold(byId("advice"));
  choose(outcome.setup);
  say("applied", `Applied: ${title}. Your browser’s Back undoes it.`);
}

function startComparing() {
  ignoreSecondTap();
  choose({ ...form.setup, versus: form.setup.rules });
  form.turnTo("B");
  goTo(byId("choose-rules"));
}

/** @param {Side} side */
function settleOn(side) {
  ignoreSecondTap();
  choose({ ...fromSide(side, form.setup), versus: null });
  goTo(byId("result"));
}

/** @param {Element} button */
async function shareFrom(button) {
  const news = await share(form.setup);
  button.closest(".actions")?.after(byId("shared"));
  say("shared", news);
  if (news) byId("shared").scrollIntoView({ block: "nearest" });
}

/**
 * A link within the page would replace the fragment, which holds the setup. So this scrolls instead,
 * after a step in the history that lets Back return.
 * @param {Element} link
 * @param {Event} event
 */
function followWithinPage(link, event) {
  event.preventDefault();
  ignoreSecondTap();
  setAddress(currentAddress(), "pushState");
  goTo(byId(link.getAttribute("href")?.slice(1) ?? ""));
}

/** @param {string} selector @param {(target: Element, event: Event) => void} action */
function onClick(selector, action) {
  for (const target of byId("page").querySelectorAll(selector)) {
    target.addEventListener("click", (event) => action(target, event));
  }
}

onClick("a[href^='#']", followWithinPage);
onClick("[data-compare]", startComparing);
onClick("[data-share]", shareFrom);
for (const side of SIDES) onClick(`[data-settle="${side}"]`, () => settleOn(side));
onClick("#ignore-problems", () => choose(form.setup));
onClick("#print", () => print());
onClick("#download", () => download(STUDY_FILE, "application/toml", studyFile(form.setup)));
addEventListener("popstate", open);

byId("page").hidden = false;
open();
