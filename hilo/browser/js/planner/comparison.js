// Two sets of rules side by side: which is gentler, and by how much.

import { listsSeats, showRunningAnswer } from "#planner/answer.js";
import { mean, pairedDifferences, surelyLess } from "#planner/measures.js";
import { eveningsPlayed, margin } from "#planner/sentences.js";
import { byId, element, say } from "#shared/page.js";
import { has } from "#shared/rules.js";
import { minutesIn } from "#shared/setup.js";
import { amount, capitalised, counted, percent } from "#shared/words.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { Side } from "#planner/sides.js" */
/** @import { Outcome } from "#planner/simulate.js" */
/** @typedef {{ who: string, gentler: Side | null, a: number, b: number }} Gap */

const LONGEST_ROW = "Time that keeps the limit on 19 nights in 20";

/** The comparison is busy until its numbers are those of the rules on show. */
export function withdrawComparison() {
  byId("comparison").ariaBusy = "true";
  say("compared-limit", "Working it out…");
}

/** @param {Outcome} a @param {Outcome} b */
export function showComparison(a, b) {
  const gaps = [
    gapFor("the average player", a.sips.average, b.sips.average),
    gapFor("the unluckiest", a.sips.unluckiest, b.sips.unluckiest),
  ];
  const sameRules = has(a.setup.rules, b.setup.rules);
  const verdict = sameRules ? "Same rules" : verdictOn(gaps);
  say("gentler-side", `${verdict}.`);
  say("by-how-much", sameRules ? "Change A or B, to see which is gentler." : describe(gaps));
  say("how", method(a, b));
  showTable([a, b]);
  showRunningAnswer([[verdict, `A ${tenths(gaps[0].a)}, B ${tenths(gaps[0].b)} sips each`]]);
  byId("comparison").ariaBusy = "false";
}

/**
 * @param {Outcome[]} outcomes
 * @param {(Outcome | null)[]} longest for each, the longest evening that keeps the limit
 */
export function showLongestEvenings(outcomes, longest) {
  const [a, b] = longest.map((each, i) => {
    if (each === outcomes[i]) return "the whole evening";
    return each ? counted(minutesIn(each.setup), "minute") : "less than a minute";
  });
  byId("limit-rows").lastElementChild?.replaceWith(row(LONGEST_ROW, [a, b]));
  say("compared-limit", `On 19 nights in 20, A keeps your limit for ${a}, and B for ${b}.`);
}

/** @param {string} who @param {Float64Array} a @param {Float64Array} b @returns {Gap} */
function gapFor(who, a, b) {
  const means = { who, a: mean(a), b: mean(b) };
  if (surelyLess(a, b)) return { ...means, gentler: "A" };
  if (surelyLess(b, a)) return { ...means, gentler: "B" };
  return { ...means, gentler: null };
}

/** @param {Gap[]} gaps */
function verdictOn([average, unluckiest]) {
  if (average.a === average.b && unluckiest.a === unluckiest.b) return "No difference";
  if (!average.gentler && !unluckiest.gentler) return "Too close to call";
  if (!average.gentler) return `${unluckiest.gentler} spares the unluckiest`;
  if (!unluckiest.gentler) return `${average.gentler} is gentler on average`;
  return average.gentler === unluckiest.gentler
    ? `${average.gentler} is gentler`
    : "It is a trade-off";
}

/** @param {Gap[]} gaps */
function describe([average, unluckiest]) {
  if (average.gentler && average.gentler === unluckiest.gentler) {
    return `The average player drinks ${saving(average)}, and the unluckiest ${saving(unluckiest)}.`;
  }
  return `${describeOne(average)} ${describeOne(unluckiest)}`;
}

/** @param {Gap} gap */
function describeOne(gap) {
  const { who, gentler, a, b } = gap;
  if (gentler) return `Under ${gentler}, ${who} drinks ${saving(gap)}.`;
  return `${capitalised(who)} drinks ${a === b ? "" : "about "}the same under both.`;
}

/** @param {Gap} gap */
function saving({ a, b }) {
  // This is the difference of the figures in the table, so that a reader's subtraction agrees.
  const shownGap = Math.abs(toTenth(a) - toTenth(b));
  const sips = shownGap ? tenths(shownGap) : "under 0.1";
  return `${sips} sips less (${percent(Math.abs(a - b) / Math.max(a, b))})`;
}

/** @param {number} number */
const toTenth = (number) => Math.round(10 * number) / 10;

/** @param {number} number */
const tenths = (number) => toTenth(number).toLocaleString("en", { minimumFractionDigits: 1 });

/** @param {Outcome[]} outcomes */
function showTable(outcomes) {
  const { setup } = outcomes[0];
  /** @param {string} label @param {(outcome: Outcome) => string} cell */
  const line = (label, cell) => row(label, outcomes.map(cell));

  byId("player-rows").replaceChildren(
    line("The average player", ({ numbers }) => tenths(numbers.average_player)),
    line("The unluckiest", ({ numbers }) => tenths(numbers.unluckiest_player)),
    line("The unluckiest on a bad night, 1 in 20", ({ numbers }) => amount(numbers.bad_night)),
  );
  byId("limit-rows").replaceChildren();
  if (setup.limit !== null) {
    const overLimit = `Nights when someone goes over ${counted(setup.limit, "sip")}`;
    byId("limit-rows").append(
      line(overLimit, ({ numbers }) => percent(numbers.over_limit)),
      line(LONGEST_ROW, () => "…"),
    );
  }
  const seatRows = setup.seats.map(({ name }, seat) =>
    line(name, ({ sips }) => tenths(mean(sips.seats[seat]))),
  );
  byId("compared-seat-rows").replaceChildren(...seatRows);
  byId("compared-seats").hidden = !listsSeats(setup);
}

/** @param {string} label @param {string[]} cells */
function row(label, cells) {
  const heading = element("th", { scope: "row" }, element("bdi", {}, label));
  return element("tr", {}, heading, ...cells.map((text) => element("td", {}, text)));
}

/** @param {Outcome} a @param {Outcome} b */
function method(a, b) {
  const deals = sameDeck(a.setup.rules, b.setup.rules)
    ? "It did so for A and for B, on the same deals."
    : "It did so for A and for B. Their decks differ, so their deals do too.";
  const error = margin(pairedDifferences(a.sips.average, b.sips.average));
  return (
    `${eveningsPlayed(a)} ${deals} At 95% confidence, the difference in the average player’s ` +
    `sips is good to ±${error}.`
  );
}

/** @param {Rules} one @param {Rules} other */
const sameDeck = (one, { ranks, suits, decks, jokers }) =>
  has(one, { ranks, suits, decks, jokers });
