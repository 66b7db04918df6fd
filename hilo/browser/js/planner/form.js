// The form. Its rules are those of one side at a time, and the rest is common to both sides.

import * as ruleControls from "#planner/rule-controls.js";
import { fromSide, ruleSetsIn, SIDES } from "#planner/sides.js";
import { steadily } from "#planner/steady.js";
import * as tableControls from "#planner/table-controls.js";
import { data } from "#shared/data.js";
import { byId, element, say } from "#shared/page.js";
import { plain, titleOf } from "#shared/rules.js";
import { sameSeats, seated } from "#shared/setup.js";
import { Refusal } from "#shared/values.js";

/** @import { Rules } from "#engine/rules.js" */
/** @import { Side } from "#planner/sides.js" */
/** @import { Control } from "#planner/widgets.js" */
/** @import { Seat, Setup } from "#shared/data.js" */

export class Form {
  setup = data.defaults;
  /** Whose rules the controls show. @type {Side} */
  side = "A";
  /** The controls that are not a seat's. @type {Control[]} */
  controls = [];
  /** @type {{ fieldset: HTMLElement, controls: Control[] }[]} */
  seats = [];
  /** Each seat as it last was, for a table that shrinks and grows again. @type {Seat[]} */
  lastSeats = [];
  /** Each side's rules as they last were, by game. @type {Record<Side, Record<string, Rules>>} */
  lastRules = { A: {}, B: {} };

  /** @param {(setup: Setup) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** @param {string} game */
    const lastRulesOf = (game) => this.lastRules[this.side][game] ?? plain(game);
    const players = tableControls.playersControl((seat) => this.lastSeats[seat]);
    const sections = {
      "table-controls": [players, tableControls.minutesControl()],
      "assumption-controls": tableControls.assumptionControls(),
      "limit-controls": [tableControls.limitControl()],
      "variant-controls": ruleControls.variantControls(),
      "game-controls": ruleControls.gameControls(lastRulesOf),
      "house-controls": ruleControls.houseControls(),
      "common-controls": ruleControls.commonControls(),
      "more-controls": ruleControls.moreControls(),
    };
    for (const [id, controls] of Object.entries(sections)) {
      this.attach(byId(id), controls);
      this.controls.push(...controls);
    }
    for (let seat = 0; seat < tableControls.MOST_PLAYERS; seat++) this.addSeat(seat);
    this.wireButtons();
  }

  /** @param {Setup} setup */
  show(setup) {
    this.setup = setup;
    this.lastSeats = [...setup.seats, ...this.lastSeats.slice(setup.seats.length)];
    if (!setup.versus) this.side = "A";
    for (const [i, rules] of ruleSetsIn(setup).entries()) {
      const side = SIDES[i];
      this.lastRules[side][rules.game] = rules;
      say(`side-name-${side}`, titleOf(rules));
      byId(`side-${side}`).ariaPressed = String(side === this.side);
    }
    say("side-shown", this.side);
    say("refusal", "");

    const shown = fromSide(this.side, setup);
    say("more-in-force", ruleControls.moreInForce(shown.rules));
    for (const control of this.controls) control.show(shown);
    for (const [seat, { fieldset, controls }] of this.seats.entries()) {
      fieldset.hidden = seat >= setup.seats.length;
      if (!fieldset.hidden) for (const control of controls) control.show(shown);
    }
  }

  /** @param {Side} side */
  turnTo(side) {
    this.side = side;
    steadily(() => this.show(this.setup));
  }

  /** @private @param {HTMLElement} parent @param {Control[]} controls */
  attach(parent, controls) {
    for (const control of controls) {
      parent.append(control.element);
      control.element.onchange = () => this.read(control);
    }
  }

  /** @private @param {number} seat */
  addSeat(seat) {
    const legend = element("legend", {}, `Seat ${seat + 1}`);
    const fieldset = element("fieldset", { class: "seat" }, legend);
    const controls = tableControls.seatControls(seat);
    this.attach(fieldset, controls);
    byId("seat-controls").append(fieldset);
    this.seats.push({ fieldset, controls });
  }

  /** @private */
  wireButtons() {
    const studySeats = data.defaults.seats;
    byId("study-seats").hidden = sameSeats(studySeats, seated([], studySeats.length));
    byId("study-seats").onclick = () => this.onChange({ ...this.setup, seats: studySeats });
    byId("clear-seats").onclick = () => {
      this.lastSeats = [];
      this.onChange({ ...this.setup, seats: seated([], this.setup.seats.length) });
    };
    for (const side of SIDES) byId(`side-${side}`).onclick = () => this.turnTo(side);
    byId("choices").onsubmit = (event) => event.preventDefault();
  }

  /**
   * Passes on what a control now asks for. If that is refused, it shows its last value again.
   * @private
   * @param {Control} control
   */
  read(control) {
    const shown = fromSide(this.side, this.setup);
    try {
      this.onChange(fromSide(this.side, control.read(shown)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      steadily(() => {
        control.show(shown);
        control.element.append(byId("refusal"));
        say("refusal", `${error.message} Nothing was changed.`);
      });
      byId("refusal").scrollIntoView({ block: "nearest" });
    }
  }
}
