// The buttons: made once for a table, and then only relabelled, so that none moves or loses focus.

import { scorecard } from "#companion/afterwards.js";
import { pastLimit } from "#companion/record.js";
import * as sentences from "#companion/sentences.js";
import { JOKER, rankOf, wholeDeck } from "#engine/cards.js";
import { chance, likeliest } from "#engine/odds.js";
import { callsOf, HIGHER_OR_LOWER } from "#engine/rules.js";
import { byId, element, say } from "#shared/page.js";
import { faceOf } from "#shared/rules.js";
import { capitalised, count, counted, percent } from "#shared/words.js";

/** @import { Played } from "#companion/record.js" */
/** @import { Game } from "#engine/game.js" */
/** @import { Call } from "#engine/rules.js" */
/** @import { Setup } from "#shared/data.js" */

const SIGNS = { higher: "▲", lower: "▼", same: "=" };
const MOST_COLUMNS = 6;

/** @param {string} group */
export const buttonsIn = (group) => [...byId(group).querySelectorAll("button")];

/**
 * Each button's name is what it does, and its value what it does it with.
 * @param {Setup} setup
 */
export function layOutBoard({ rules, seats }) {
  /** @param {string} name @param {string | number} value @param {(Node | string)[]} content */
  const button = (name, value, ...content) =>
    element("button", { type: "button", name, value: String(value) }, ...content);
  const values = [...new Set(wholeDeck(rules).map(rankOf))];

  byId("piles").style.setProperty(
    "--columns",
    String(Math.min(Math.ceil(Math.sqrt(rules.piles)), MOST_COLUMNS)),
  );
  byId("piles").replaceChildren(
    ...Array.from({ length: rules.piles }, (_, place) => button("place", place)),
  );
  byId("calls").replaceChildren(
    ...callsOf(rules).map((call) => button("call", call, capitalised(call))),
  );
  byId("cards").replaceChildren(
    ...values.map((value) => button("card", value, faceOf(rules, value))),
  );
  byId("players").replaceChildren(...seats.map((_, seat) => button("turn", seat)));
  byId("receivers").replaceChildren(
    ...seats.map(({ name }, seat) => button("gift", seat, element("bdi", {}, name))),
  );
  byId("pass").hidden = rules.game !== HIGHER_OR_LOWER || seats.length === 1;
}

/**
 * @param {Setup} setup
 * @param {Played} played
 * @param {{ place?: number, call?: Call }} chosen
 * @param {boolean} withOdds
 */
export function showBoard(setup, played, { place, call }, withOdds) {
  const { game, number, drinks, rows, last } = played;
  const calling = !game.over && !game.waiting.length;
  const turning = calling ? place !== undefined && call !== undefined : !game.over;
  const gift = drinks.find(({ cause }) => cause === "gift");
  const best = calling && withOdds ? likeliest(game) : null;

  say("turn", sentences.turn(setup, played));
  say("progress", `Game ${number} · ${counted(game.cardsLeft, "card")} left`);
  say("news", sentences.news(setup, played));
  say("limit-news", sentences.limitNews(setup, played));
  say("prompt", sentences.prompt(game, place, call));
  buttonsIn("piles").forEach((button, i) => {
    showPile(button, game, i, best);
    set(button, calling && game.piles[i].length > 0, calling && i === place);
  });
  for (const button of buttonsIn("calls")) set(button, calling, button.value === call);
  for (const button of buttonsIn("cards")) {
    set(button, turning && game.unseen[Number(button.value)] > 0);
  }
  buttonsIn("players").forEach((button, seat) => {
    showPlayer(button, setup, game, seat);
    set(button, true, seat === game.seat && !game.over);
  });
  byId("gift").hidden = !gift || game.seats < 3;
  buttonsIn("receivers").forEach((button, seat) => {
    set(button, seat !== rows.at(-1)?.called?.seat, seat === gift?.seat);
  });
  set(byId("undo"), last !== undefined);
  set(byId("pass"), game.mayPass);
  set(byId("odds"), true, withOdds);
  set(byId("next"), game.seen.length > 0);
  byId("next").classList.toggle("primary", game.over);
  set(
    byId("download"),
    rows.some(({ called }) => called),
  );
  showScorecard(setup, played);
}

/** @param {HTMLElement} button @param {boolean} enabled @param {boolean} [pressed] */
function set(button, enabled, pressed) {
  button.toggleAttribute("disabled", !enabled);
  if (pressed !== undefined) button.setAttribute("aria-pressed", String(pressed));
}

/**
 * @param {HTMLElement} button
 * @param {Game} game
 * @param {number} place
 * @param {{ place: number, call: Call } | null} best given only where the odds are on show
 */
function showPile(button, game, place, best) {
  const { length } = game.piles[place];
  const label = unseenText(`Pile ${place + 1}: `);
  if (!length) {
    const empty = game.waiting.includes(place) || game.won === null;
    button.className = empty
      ? `empty${place === game.waiting[0] && !game.over ? " next" : ""}`
      : "closed";
    button.replaceChildren(label, unseenText(empty ? "empty" : "face down"));
    return;
  }
  const top = rankOf(game.top(place));
  const face = element("b", { class: top === JOKER && "joker" }, faceOf(game.rules, top));
  const odds = (best ? callsOf(game.rules) : []).map((call) => {
    const share = chance(game, { place, call });
    const isBest = place === best?.place && call === best.call;
    const sign = element("span", { "aria-hidden": "true" }, SIGNS[call]);
    const words = [unseenText(`, ${isBest ? "best call, " : ""}${call} `), sign, percent(share)];
    return element(
      isBest ? "mark" : "span",
      { "data-call": call, "data-value": String(share) },
      ...words,
    );
  });
  button.className = "open";
  button.replaceChildren(
    label,
    face,
    ...(best ? [element("span", { class: "odds" }, ...odds)] : []),
    element("small", {}, " ", counted(length, "card")),
  );
}

/** @param {string} text for screen readers */
const unseenText = (text) => element("span", { class: "unseen" }, text);

/** @param {HTMLElement} button @param {Setup} setup @param {Game} game @param {number} seat */
function showPlayer(button, setup, game, seat) {
  const [{ seats }, { sips, shots }] = [setup, game];
  const past = pastLimit(setup, game, seat);
  const drunk =
    counted(sips[seat], "sip") + (shots[seat] ? `, ${counted(shots[seat], "shot")}` : "");
  button.classList.toggle("reached", past >= 0);
  button.replaceChildren(element("bdi", {}, seats[seat].name), " ", element("span", {}, drunk));
  if (past >= 0) button.append(" ", element("strong", {}, past ? "Over limit" : "At limit"));
}

/** @param {Setup} setup @param {Played} played */
function showScorecard({ seats }, { rows }) {
  /** @type {(name: string, value: number, text?: string) => HTMLElement} */
  const figure = (name, value, text = value.toFixed(1)) =>
    element("data", { class: name, value: String(value) }, text);
  const lines = scorecard(rows).map(
    ({ seat, calls, misses, unavoidable, avoidable, luck, luck_sd }) => {
      const signed =
        Math.abs(luck) < 0.05 ? "0.0" : `${luck > 0 ? "+" : "−"}${Math.abs(luck).toFixed(1)}`;
      const usual = Math.abs(luck) <= 2 * luck_sd + 1e-9;
      const verdict = element("small", {}, usual ? "ordinary" : luck > 0 ? "unlucky" : "lucky");
      return element(
        "tr",
        {},
        element("th", { scope: "row" }, element("bdi", {}, seats[seat].name)),
        element(
          "td",
          {},
          figure("misses", misses, count(misses)),
          element("small", {}, "in ", figure("calls", calls, count(calls))),
        ),
        element("td", {}, figure("unavoidable", unavoidable)),
        element("td", {}, figure("avoidable", avoidable)),
        element("td", {}, figure("luck", luck, signed), verdict),
      );
    },
  );
  byId("scores").replaceChildren(...lines);
  byId("scorecard").hidden = !lines.length;
}
