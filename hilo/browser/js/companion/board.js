// The game on the table. Its buttons are made once for a set of rules and people, and after that
// only relabelled, so that none moves or loses the focus.

import { button, hiddenText, setState } from "#companion/buttons.js";
import { isHalfCalled } from "#companion/evening.js";
import * as sentences from "#companion/sentences.js";
import { JOKER, rankOf, wholeDeck } from "#engine/cards.js";
import { chance, likeliest } from "#engine/odds.js";
import { callsOf, HIGHER_OR_LOWER } from "#engine/rules.js";
import { byId, element, say } from "#shared/page.js";
import { faceOf } from "#shared/rules.js";
import { capitalised, counted, percent } from "#shared/words.js";

/** @import { Person } from "#companion/people.js" */
/** @import { Replay } from "#companion/replay.js" */
/** @import { Game, Move } from "#engine/game.js" */

const SIGNS = { higher: "▲", lower: "▼", same: "=" };
const MOST_COLUMNS = 6;

/** The rules and people that the buttons were made for. */
let laidOutFor = "";
let withOdds = false;

/** @param {string} group */
const buttonsIn = (group) => [...byId(group).querySelectorAll("button")];

/**
 * @param {Replay} replay
 * @param {string} notice takes the place of the latest news, unless it is ""
 */
export function showBoard(replay, notice) {
  const { game, number, place, evening, events } = replay;
  const { call } = evening.chosen;
  const calling = !game.over && !game.waiting.length;
  const needsCard = calling ? place !== undefined && call !== undefined : !game.over;
  const best = calling && withOdds ? likeliest(game) : null;
  const cardsLeft = game.cardsLeft ? ` · ${counted(game.cardsLeft, "card")} left` : "";
  layOut(replay);

  say("turn", sentences.headline(replay));
  say("progress", `Game ${number}${cardsLeft}`);
  say("news", notice || sentences.news(replay));
  say("limit-news", notice ? "" : sentences.limitNews(replay));
  say("prompt", sentences.prompt(replay));
  for (const [i, pile] of buttonsIn("piles").entries()) {
    showPile(pile, game, i, best);
    setState(pile, calling && game.piles[i].length > 0, calling && i === place);
  }
  for (const each of buttonsIn("calls")) {
    if (each.name === "pass") setState(each, game.mayPass);
    else setState(each, calling, each.value === call);
  }
  for (const card of buttonsIn("cards")) {
    setState(card, needsCard && game.unseen[Number(card.value)] > 0);
  }
  setState(byId("undo"), events.length > 1 || isHalfCalled(evening));
  setState(byId("odds"), true, withOdds);
  setState(byId("next"), game.seen.length > 0);
  byId("next").classList.toggle("primary", game.over);
  showPeople(replay);
}

export function toggleOdds() {
  withOdds = !withOdds;
}

/** A button that has been disabled drops the keyboard's focus, so it goes to the next one to tap. */
export function focusNextButton() {
  const inOrder = [...["piles", "calls", "cards"].flatMap(buttonsIn), byId("next")];
  const next = inOrder.find((each) => !each.matches(":disabled, #piles [aria-pressed=true]"));
  next?.focus({ preventScroll: true });
}

/** @param {Replay} replay */
function layOut({ game: { rules }, present }) {
  const wanted = JSON.stringify([rules, present]);
  if (wanted === laidOutFor) return;
  laidOutFor = wanted;

  const columns = Math.min(Math.ceil(Math.sqrt(rules.piles)), MOST_COLUMNS);
  const piles = Array.from({ length: rules.piles }, (_, place) => button("place", place));
  const calls = callsOf(rules).map((call) => button("call", call, capitalised(call)));
  if (rules.game === HIGHER_OR_LOWER && present.length > 1) calls.push(button("pass", "", "Pass"));
  const values = [...new Set(wholeDeck(rules).map(rankOf))];
  const cards = values.map((value) => button("card", value, faceOf(rules, value)));

  byId("piles").style.setProperty("--columns", String(columns));
  byId("piles").replaceChildren(...piles);
  byId("calls").replaceChildren(...calls);
  byId("cards").replaceChildren(...cards);
  byId("players").replaceChildren(...present.map(({ id }) => button("turn", id)));
}

/**
 * @param {HTMLElement} pile
 * @param {Game} game
 * @param {number} place
 * @param {Move | null} best given only where the odds are on show
 */
function showPile(pile, game, place, best) {
  const { length } = game.piles[place];
  pile.replaceChildren(hiddenText(`Pile ${place + 1}: `));
  if (length) {
    const top = rankOf(game.top(place));
    pile.className = "open";
    pile.append(element("b", { class: top === JOKER && "joker" }, faceOf(game.rules, top)));
    if (best) pile.append(oddsOn(game, place, best));
    pile.append(element("small", {}, " ", counted(length, "card")));
  } else if (game.waiting.includes(place) || game.won === null) {
    pile.className = place === game.waiting[0] && !game.over ? "empty next" : "empty";
    pile.append(hiddenText("empty"));
  } else {
    pile.className = "closed";
    pile.append(hiddenText("face down"));
  }
}

/** @param {Game} game @param {number} place @param {Move} best */
function oddsOn(game, place, best) {
  const lines = callsOf(game.rules).map((call) => {
    const share = chance(game, { place, call });
    const isBest = place === best.place && call === best.call;
    return element(
      isBest ? "mark" : "span",
      { "data-call": call, "data-value": String(share) },
      hiddenText(isBest ? `, best call, ${call} ` : `, ${call} `),
      element("span", { "aria-hidden": "true" }, SIGNS[call]),
      percent(share),
    );
  });
  return element("span", { class: "odds" }, ...lines);
}

/**
 * The one row of names hands over the turn or, just after a lucky card, says who got the sip.
 * @param {Replay} replay
 */
function showPeople(replay) {
  const { present, caller, game, openGift } = replay;
  const question = openGift && `Who does ${sentences.named(openGift.from)} give the sip to?`;
  const hint =
    present.length > 1 && !game.over ? "Tap a name to hand over the turn." : "Sips so far";
  say("players-label", question ?? hint);
  byId("people").classList.toggle("giving", openGift !== null);
  for (const [seat, chip] of buttonsIn("players").entries()) {
    const person = present[seat];
    showPerson(chip, person, replay);
    chip.name = openGift ? "gift" : "turn";
    if (openGift) setState(chip, person !== openGift.from, person === openGift.to);
    else setState(chip, !game.over, person === caller && !game.over);
  }
  const away = replay.people.filter((person) => person.away);
  const totals = away.map(
    (each) => `${sentences.named(each)} (${sentences.drunk(replay.totalsOf(each.id))})`,
  );
  say("away", away.length ? `Away: ${totals.join(", ")}.` : "");
}

/** @param {HTMLElement} chip @param {Person} person @param {Replay} replay */
function showPerson(chip, { id, name }, replay) {
  const totals = replay.totalsOf(id);
  chip.replaceChildren(element("bdi", {}, name), " ");
  chip.append(element("span", {}, counted(totals.sips, "sip")));
  if (totals.shots) chip.append(" ", element("span", {}, counted(totals.shots, "shot")));
  chip.classList.toggle("reached", totals.pastLimit >= 0);
  if (totals.pastLimit >= 0) {
    chip.append(" ", element("strong", {}, totals.pastLimit > 0 ? "Over limit" : "At limit"));
  }
}
