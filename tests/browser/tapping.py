"""A host's taps on the companion, and what they then see."""

from referee import Referee, whole_deck

# Tapping from inside the page is far quicker. Each call first notes its chance, as shown.
TAP = """taps => taps.flatMap(([name, value]) => {
    const which = `button[name=${name}]` + (value ? `[value="${value}"]` : "");
    const button = document.querySelector(`${which}:enabled:not([hidden], [hidden] *)`);
    if (!button) throw new Error(`${which} cannot be tapped`);
    button.click();
    const odds = document.querySelector(`#piles [aria-pressed=true] [data-call="${value}"]`);
    const best = document.querySelector("#piles mark");
    if (!odds) return [];
    return [[+odds.dataset.value, 1 + +best.closest("button").value, best.dataset.call]];
})"""
# Each edit is a row's name, the class of one of its controls, and any text to type in the row.
EDIT_PEOPLE = """edits => {
    for (const [name, control, text] of edits) {
        if (control === "add") document.getElementById("add-person").click();
        const boxes = [...document.querySelectorAll("#people-list .name")];
        const box = name ? boxes.find(each => each.value === name) : boxes.at(-1);
        box.closest("li").querySelector(`.${control}`)?.click();
        if (text && !box.readOnly) box.value = text;
    }
    document.querySelector("#people-form .primary").click();
}"""


def tap(page, words):
    """For example, "card=2 place=0 call=higher undo"."""
    return page.evaluate(TAP, [[*word.split("="), None][:2] for word in words.split()])


def edit_people(page, *edits):
    """For example, ("Host", "away"), (None, "add", "Guest") or ("Hots", "correct", "Host")."""
    tap(page, "people")
    page.evaluate(EDIT_PEOPLE, [list(edit) for edit in edits])


def follow(page, address):
    """Go to the companion by a link, as from another page."""
    page.goto(page.url.split("#")[0] + address)


def words(page, selector):
    """An element's text, without the marks that set names apart."""
    return page.inner_text(selector).replace("\u2068", "").replace("\u2069", "")


def sips(page):
    """Those present, in seating order, with their sips."""
    script = "all => all.map(each => [each.children[0].textContent, each.children[1].textContent])"
    chips = page.eval_on_selector_all("#players button", script)
    return [(name, int(text.split()[0])) for name, text in chips]


def caller(page):
    return page.inner_text("#players [aria-pressed=true] bdi")


def screen(page):
    """Which of the page's screens is on show."""
    screens = ":is(#problems, #gap-question, #link-question, #play):not([hidden])"
    [shown] = page.eval_on_selector_all(screens, "all => all.map(each => each.id)")
    return shown


def save_records(page, folder):
    """Download each set of rules' record, and return the files."""
    files = []
    for index in range(page.locator("[name=download]").count()):
        with page.expect_download() as download:
            tap(page, f"download={index}")
        files.append(folder / download.value.suggested_filename)
        download.value.save_as(files[-1])
    return files


class Taps(Referee):
    """A referee for one game, whose players call at random, and who notes what they would tap."""

    def __init__(self, rules, players, opener, random):
        super().__init__(rules, ["casual"] * players)
        self.random, self.taps, self.tapped = random, [], 0
        self.cards = random.sample(whole_deck(rules), rules.cards)
        self.game(self.cards, opener)
        self.tap_cards()

    def tap_cards(self):
        turned = len(self.cards) - len(self.deck)
        self.taps += [f"card={value}" for value, _ in self.cards[self.tapped : turned]]
        self.tapped = turned

    def choose(self):
        self.tap_cards()
        last_was_right = self.call_rows and self.call_rows[-1][6]
        if last_was_right and self.streak == 0 and self.rules.game == "higher-or-lower":
            self.taps.append("pass")
        place = self.random.choice([i for i, pile in enumerate(self.piles) if pile])
        calls = ["higher", "lower", "same"] if self.rules.same_call else ["higher", "lower"]
        call = self.random.choice(calls)
        self.taps += [f"place={place}", f"call={call}"]
        return place, call

    def name_suit(self, call, top):
        return None
