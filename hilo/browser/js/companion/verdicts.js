// The scorecard in words. It claims only what the record can tell.

import { withId } from "#companion/people.js";
import { CALLS_TO_JUDGE, standings } from "#companion/scorecard.js";
import { cardName, named } from "#companion/sentences.js";
import { capitalised, counted, listed, percent } from "#shared/words.js";

/** @import { Person } from "#companion/people.js" */
/** @import { Called } from "#companion/replay.js" */
/** @import { Score } from "#companion/scorecard.js" */

/** @param {Score[]} scores */
const namesOf = (scores) => listed(scores.map(({ person }) => named(person)));

/** @param {Score} score */
const per100 = ({ rate }) => (100 * rate).toFixed(1);

/** @param {Score[]} scores */
export function whoPlayedWell(scores) {
  const { ranked, worse } = standings(scores);
  if (!ranked.length) return `It takes ${CALLS_TO_JUDGE} calls to judge someone’s play or luck.`;

  const sentences = ranked.length > 1 ? [comparison(ranked, worse)] : [];
  sentences.push(rates(ranked));
  const faultless = ranked.filter(({ avoidable }) => avoidable === 0);
  if (faultless.length) sentences.push(`${namesOf(faultless)} made the best call every time.`);
  const unjudged = scores.filter(({ judged }) => !judged);
  if (unjudged.length) sentences.push(`${namesOf(unjudged)} made too few calls to be judged.`);
  return sentences.join(" ");
}

/** @param {Score[]} ranked */
function rates(ranked) {
  const [first, last] = [ranked[0], ranked[ranked.length - 1]];
  if (first === last) {
    return `${named(first.person)} had ${per100(first)} avoidable misses per 100 calls.`;
  }
  const [fewest, most] = [first, last].map((score) => `${per100(score)} (${named(score.person)})`);
  return `Avoidable misses per 100 calls ran from ${fewest} to ${most}.`;
}

/** @param {Score[]} ranked @param {Score[]} worse */
function comparison([leader, ...others], worse) {
  if (worse.length === others.length) return `${namesOf([leader])} played best.`;
  const tooClose = "It is too close to say who played best";
  if (!worse.length) return `${tooClose}.`;
  return `${tooClose}, but ${namesOf(worse)} played worse than ${namesOf([leader])}.`;
}

/** @param {Score[]} scores */
export function whoseLuckWasRemarkable(scores) {
  if (!scores.some(({ judged }) => judged)) return "";
  const sentences = scores
    .filter(({ luckIsRemarkable }) => luckIsRemarkable)
    .map(({ person, luck }) => {
      const [kind, direction] = luck > 0 ? ["bad", "more"] : ["good", "fewer"];
      const misses = `${Math.abs(luck).toFixed(1)} ${direction} misses than the odds would give`;
      return `${named(person)} had remarkably ${kind} luck, with ${misses}.`;
    });
  return sentences.join(" ") || "Nobody’s luck went beyond what chance often brings.";
}

/** @param {Called} call @param {Person[]} people as they are named now */
export function mistake({ game, rules, person, made, best, right, drinks }, people) {
  const caller = named(withId(people, person.id) ?? person);
  const [said, better] = [made, best].map(({ call, top }) => `${call} on ${cardName(rules, top)}`);
  const cost = drinks.find(({ cause }) => cause === "miss")?.sips ?? 0;
  const outcome = right ? "got away with it" : `drank ${counted(cost, "sip")}`;
  return (
    `In game ${game}, ${caller} said ${said} (${percent(made.chance)} to be right), and ` +
    `${outcome}. ${capitalised(better)} had ${percent(best.chance)}.`
  );
}
