// The planner. The table lives in the address: controls write it there, and the page shows it.

import { answer, withdrawAnswer } from "#planner/answer.js";
import { howToPlay } from "#planner/card.js";
import { changed, showControls } from "#planner/controls.js";
import { evening, standIns } from "#planner/sentences.js";
import { hold, steadily } from "#planner/steady.js";
import { studyFile } from "#planner/study-file.js";
import { addressFromPlanner, readAddress, writeAddress } from "#shared/address.js";
import { data } from "#shared/data.js";
import { arrive, currentAddress, pointLinks, publicLink, setAddress } from "#shared/location.js";
import { byId, download, element, say, showProblems } from "#shared/page.js";
import { has, titleOf } from "#shared/rules.js";
import { emptySeat, sameSeats, seated } from "#shared/setup.js";
import { Refusal } from "#shared/values.js";

/** @import { Control } from "#planner/controls.js" */
/** @import { Suggestion } from "#planner/gentler.js" */
/** @import { Seat, Setup } from "#shared/data.js" */

const TOAST_MS = 4000;
const form = byId("choices");
let setup = data.defaults;
/** Each seat as it last was, even if the setup has since shrunk. @type {Seat[]} */
let everySeat = [];
/** @type {string | undefined} */
let shownAddress;
/** The field being typed in. Its keystrokes make one step for Back. @type {Control | undefined} */
let typingIn;
let toastTimer = 0;

/** @param {Control} [inUse] */
function showAddress(inUse) {
  const read = readAddress(currentAddress());
  [setup, shownAddress] = [read.setup, currentAddress()];
  pointLinks("your-table.html", shownAddress);
  pointLinks("at-the-table.html", addressFromPlanner(setup, read.stated));
  everySeat = [...setup.seats, ...everySeat.slice(setup.seats.length)];
  steadily(() => {
    showProblems(read.problems);
    for (const id of ["result", "card", "take-away", "method"]) {
      byId(id).hidden = read.problems.length > 0;
    }
    byId("advice").hidden = byId("with-limit").hidden = setup.limit === null;
    byId("without-limit").hidden = setup.limit !== null;
    byId("stand-ins").hidden = !standIns(setup);
    say("stand-ins", standIns(setup));
    say("title", titleOf(setup.rules));
    say("evening", evening(setup));
    say("refusal", "");
    say("card-name", titleOf(setup.rules));
    byId("card-steps").replaceChildren(
      ...howToPlay(setup.rules).map((step) => element("li", {}, step)),
    );
    showControls(form, setup, inUse);
    if (read.problems.length) withdrawAnswer();
    else answer(setup, takeSuggestion);
  });
}

/** @param {Setup} next @param {Control} [control] */
function choose(next, control) {
  const { stated } = readAddress(currentAddress());
  const chosen = {
    rules: stated.rules || !has(next.rules, setup.rules),
    seats: stated.seats || !sameSeats(next.seats, setup.seats),
    limit: stated.limit || next.limit !== setup.limit,
  };
  setAddress(
    writeAddress(next, chosen),
    control && control === typingIn ? "replaceState" : "pushState",
  );
  typingIn = control?.type === "text" ? control : undefined;
  showAddress(control);
}

/** @param {Suggestion} suggestion */
function takeSuggestion({ setup: next, title }) {
  byId("gentler").focus({ preventScroll: true }); // the button is about to go
  hold(byId("advice"));
  choose(next);
  toast(`Applied: ${title}. Back undoes it.`);
}

/** @param {string} text */
function toast(text) {
  say("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say("toast", ""), TOAST_MS);
}

/** @param {Event} event */
function onInput({ target }) {
  const control = /** @type {Control} */ (target);
  try {
    choose(changed(setup, control, everySeat), control);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    control.setAttribute("aria-invalid", "true");
    control.closest(".field")?.append(byId("refusal"));
    control.closest("label")?.after(byId("refusal"));
    say("refusal", error.message);
    byId("refusal").scrollIntoView({ block: "nearest" });
  }
}

async function share() {
  const url = publicLink("your-table.html", writeAddress(setup));
  if (!url) return toast("This page is a file on your device. It must be online to be shared.");
  try {
    if (navigator.share) return await navigator.share({ title: document.title, url });
    await navigator.clipboard.writeText(url);
    toast("The link to this table is copied.");
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (cancelled) return;
    setAddress(writeAddress(setup), "replaceState");
    toast("This browser will not copy for you. The link is in its address bar.");
  }
}

form.oninput = onInput;
form.onsubmit = (event) => event.preventDefault();
byId("ignore-problems").onclick = () => choose(setup);
byId("study-seats").hidden = data.defaults.seats.every((seat, i) => has(seat, emptySeat(i)));
byId("study-seats").onclick = () => choose({ ...setup, seats: data.defaults.seats });
byId("clear-seats").onclick = () => {
  everySeat = [];
  choose({ ...setup, seats: seated([], setup.seats.length) });
};
byId("print").onclick = () => print();
byId("download").onclick = () => download("our-table.toml", "application/toml", studyFile(setup));
for (const button of document.querySelectorAll("[data-share]")) {
  button.addEventListener("click", share);
}
addEventListener("popstate", () => {
  typingIn = undefined;
  arrive();
  if (currentAddress() !== shownAddress) showAddress();
});

// A link within the page must not replace the fragment, which holds the setup.
for (const link of document.querySelectorAll("#page a[href^='#']")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    setAddress(currentAddress(), "pushState");
    document.querySelector(link.getAttribute("href") ?? "")?.scrollIntoView();
  });
}

const opensOnCard = location.hash === "#card";
arrive();
byId("page").hidden = false;
showAddress();
if (opensOnCard) byId("card").scrollIntoView();
