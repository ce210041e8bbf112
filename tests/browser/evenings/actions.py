"""What a group does in an evening. Each action takes the `Evening`, and raises `NotNow` if it cannot be done."""

from contextlib import suppress

from campaigns.core.members import Role
from tests.browser.evenings.people import NotNow

MOST_ATTACKS = 8
APPLY = "#log [hx-post$='/apply/']"
HIDDEN = ".token.unseen"
FOE = ".token:not(.side-0, .unseen, .thing)"


def _fight(evening):
    return evening.gm.one("[hx-post$='/pause/']").address.removesuffix("pause/")


def _scene(person):
    return person.one("svg.map").attributes["data-address"]


def _character(person, token=".token"):
    return person.one(token).attributes["data-token"]


def _point(evening, prefix=""):
    return {f"{prefix}x": evening.random.randrange(1500), f"{prefix}y": evening.random.randrange(1000)}


def _made(response):
    return response.headers["HX-Redirect"]


def _rule(evening, token, verb):
    evening.gm.post(f"{_fight(evening)}combatants/{_character(evening.gm, token)}/{verb}/")


def _edit(person, character, field, value):
    box = person.one(field, person.get(f"characters/{character}/")).attributes
    person.post(f"characters/{character}/field/", path=box["data-path"], seen=box["data-seen"], value=value)


def _add_foes(evening, **data):
    form = evening.gm.one("form", evening.gm.get(f"{_fight(evening)}add/stock/"))
    evening.gm.send(form, "opponent", **data)


def _harm(evening, character, amount):
    form = evening.gm.dialog("#panel [hx-get$='/damage/']")
    evening.gm.send(form, characters=character, amount=amount, points=amount)


# Rolls and the log


def roll(evening):
    evening.anyone().post("dice/roll/", expression="2d6", audience="public")


def roll_for_the_gm(evening):
    evening.pavel.post("dice/roll/", expression="2d6", audience="gm")


def roll_blind(evening):
    evening.pavel.press("#panel-checks button", audience="blind")


def roll_privately(evening):
    evening.pavel.press("#panel-checks button", audience="private")


def check(evening):
    evening.anyone_with("#panel-checks").press("#panel-checks button", audience="public")


def whisper(evening):
    speaker = evening.anyone()
    speaker.send(speaker.one("#say"), "to", text=evening.word())


def reveal_a_roll(evening):
    evening.gm.press("#log [hx-post$='/reveal/']")


def star(evening):
    evening.anyone().press("#log .star")


def ask(evening):
    evening.gm.send(evening.gm.dialog("#panel [hx-get*='/ask/']"), "subject", "audience")


def answer(evening):
    person = evening.anyone_with("#prompts form button:not([type=button])")
    person.press("#prompts form button:enabled:not([type=button])")


def cancel(evening):
    evening.gm.press("#prompts [hx-post$='/cancel/']")


def attack(evening):
    """By whoever has the turn, or else by the GM for them, who overrules any objection."""
    gm = evening.gm
    person = next((each for each in evening.people[1:] if each.controls("#end-turn")), gm)
    form = person.dialog("#panel [id^=move-attack-]")
    try:
        person.send(form, "target")
    except NotNow:
        gm.send(form, "target", overrule="yes")


def attack_together(evening):
    evening.gm.send(evening.gm.dialog("#bar-volley"))


def apply_it_all(evening):
    evening.gm.press("#apply-together")


def pin_things(evening):
    person = evening.anyone_with("#bar-choose")
    form = person.dialog("#bar-choose")
    person.send(form, pinned=form.data["pinned"][1:])
    person.post("table/pins/", page="loot/", title=evening.word())


def land_a_hit(evening):
    """Attacks until there is something to apply."""
    for _ in range(MOST_ATTACKS):
        with suppress(NotNow):
            attack(evening)
            answer(evening)
        if evening.gm.controls(APPLY):
            return
    raise NotNow


def apply(evening):
    evening.gm.press(APPLY)


def undo_a_result(evening):
    evening.gm.press("#log [hx-post$='/undo/']")


def redo_a_result(evening):
    evening.gm.press("#log [hx-post$='/redo/']")


def harm(evening):
    _harm(evening, _character(evening.gm, f".token:not({HIDDEN}, .thing)"), evening.random.randrange(1, 9))


# Fights


def start_a_fight(evening):
    if evening.gm.controls("#order"):
        raise NotNow
    fight = _made(evening.gm.post("fights/new/", name=evening.word(), players_roll=evening.gm.one_of(["", "on"])))
    form = evening.gm.one("form", evening.gm.get(f"{fight}add/stock/"))
    evening.gm.send(form, "opponent", count=2)
    evening.gm.send(form, "opponent", hidden="on")
    evening.gm.post(f"{fight}start/")


def end_the_fight(evening):
    evening.gm.post(f"{_fight(evening)}end/")


def roll_initiative(evening):
    evening.anyone_with("#turn form").press("#turn form")


def roll_the_rest(evening):
    evening.gm.press("#roll-the-rest")


def end_a_turn(evening):
    """Or whatever else moves the fight on."""
    onward = "#end-turn, #roll-the-rest, #turn [id^=step-in-]"
    evening.anyone_with(onward).press(onward)


def delay(evening):
    evening.anyone_with("#delay-turn").press("#delay-turn")


def step_in(evening):
    evening.gm.press("#turn [hx-post*='/step-in/']")


def undo(evening):
    evening.gm.press("#fight-undo")


def redo(evening):
    evening.gm.press("#fight-redo")


def add_foes(evening):
    _add_foes(evening, count=evening.random.randrange(1, 4))


def remove_a_foe(evening):
    _rule(evening, FOE, "remove")


def hide_a_foe(evening):
    _rule(evening, FOE, "hide")


def reveal_a_foe(evening):
    _rule(evening, HIDDEN, "reveal")


def show_figures(evening):
    _rule(evening, FOE, "show-figures")


def give_the_turn(evening):
    _rule(evening, f".token:not({HIDDEN}, .down, .thing)", "give-turn")


def give_a_foe_the_turn(evening):
    _rule(evening, FOE, "give-turn")


def kill_a_foe(evening):
    evening.gm.post(f"characters/{_character(evening.gm, FOE)}/status/", status="dead")


# Characters


def edit_a_sheet(evening):
    editor = evening.gm.one_of([evening.gm, evening.pavel])
    _edit(editor, evening.party[0], ".holds-number[data-path]", evening.random.randrange(1, 9))


def write_notes(evening):
    _edit(evening.pavel, evening.party[0], "[data-path=notes]", evening.word())


def rename_a_character(evening):
    _edit(evening.gm, evening.gm.one_of(evening.party), "[data-path=name]", evening.word())


def rename_a_foe(evening):
    _edit(evening.gm, _character(evening.gm, FOE), "[data-path=name]", evening.word())


def die(evening):
    evening.gm.post(f"characters/{evening.party[0]}/status/", status="dead")


def come_back(evening):
    evening.gm.post(f"characters/{evening.party[0]}/status/", status="active")


def lend(evening):
    evening.gm.post(f"characters/{evening.party[0]}/lend/", to=evening.odile.uid)


def end_the_loan(evening):
    evening.gm.post(f"characters/{evening.party[0]}/end-loan/")


def reassign(evening):
    evening.gm.post(f"characters/{evening.party[1]}/give/", to=evening.gm.one_of(evening.people[1:3]).uid)


def choose_a_character(evening):
    """In the page itself, like the modifiers, since the answer may be what tells that page."""
    person = evening.anyone_with("#choose-character")
    field = (page := evening.table_of(person).page).locator("#character-list")
    others = field.evaluate("list => [...list.options].filter(each => !each.selected).map(each => each.value)")
    _change(page, field, person.one_of(others))


def set_a_modifier(evening):
    page = evening.table_of(evening.pavel).page
    if not (field := page.locator("#modifiers input[type=number]")).count():
        raise NotNow
    _change(page, field.first, str(evening.random.randrange(1, 4)))


def _change(page, field, value):
    change = "(field, value) => { field.value = value; field.dispatchEvent(new Event('change', {bubbles: true})); }"
    with page.expect_response(lambda response: response.request.method == "POST"):
        field.evaluate(change, value)


# Scenes


def show_a_scene(evening):
    scenes = evening.gm.controls("[hx-post$='/show/']", evening.gm.get("scenes/"))
    made = None if scenes else _made(evening.gm.post("scenes/new/", name=evening.word()))
    evening.gm.post(f"{made}show/" if made else evening.gm.one_of(scenes).address)


def put_the_scene_away(evening):
    evening.gm.post(f"{_scene(evening.gm)}put-away/")


def place_everyone(evening):
    evening.gm.post(f"{_scene(evening.gm)}place/", points="375,500 1125,500")


def move_a_token(evening):
    person = evening.anyone_with("[data-movable]")
    person.post(f"{_scene(person)}tokens/{_character(person, '[data-movable]')}/", **_point(evening))


def remove_a_token(evening):
    evening.gm.post(f"{_scene(evening.gm)}tokens/{_character(evening.gm, '.token:not(.waiting)')}/", x=-50, y=-50)


def take_back(evening):
    evening.gm.post(f"{_scene(evening.gm)}undo/")


def cover(evening):
    left = evening.gm.one_of((0, 750))
    evening.gm.post(f"{_scene(evening.gm)}cover/", points=f"{left},0 {left + 750},1000")


def uncover(evening):
    evening.gm.press("#map-menu [hx-vals*=uncover]")


def build_a_room(evening):
    """With a door, round the place where the party starts."""
    evening.gm.post(f"{_scene(evening.gm)}walls/", points="125,250 625,250 625,750 125,750 125,250")
    evening.gm.post(f"{_scene(evening.gm)}doors/", points="625,375 625,625", state="closed")


def work_a_door(evening):
    door = evening.gm.one("[data-door]").attributes
    state = "closed" if door["data-state"] == "open" else "open"
    evening.gm.post(f"{_scene(evening.gm)}doors/{door['data-door']}/state/", state=state)


def erase_the_walls(evening):
    evening.gm.post(f"{_scene(evening.gm)}walls/erase/", points="0,0 1499,999")


def add_a_light(evening):
    evening.gm.post(f"{_scene(evening.gm)}lights/", reach=8, **_point(evening))


def switch_the_dark(evening):
    evening.gm.press("#map-menu [hx-post$='/dark/']")


def add_a_thing(evening):
    size = evening.gm.one_of(["0.5", "1", "3"])
    evening.gm.post(f"{_scene(evening.gm)}add/thing/", name=evening.word(), size=size, **_point(evening))


def _draw(evening, person, **more):
    points = " ".join("{x},{y}".format(**_point(evening)) for _ in range(2))
    kind = person.one_of(["pen", "circle", "cone", "line"])
    person.post(f"{_scene(person)}shapes/", kind=kind, points=points, colour="red", **more)


def draw(evening):
    _draw(evening, evening.anyone())


def erase_the_drawings(evening):
    evening.gm.post(f"{_scene(evening.gm)}shapes/erase/", points="0,0 1499,999")


def add_a_marker(evening):
    person = evening.anyone()
    person.post(f"{_scene(person)}markers/", label=evening.word(), **_point(evening))


def change_a_marker(evening):
    marker = evening.gm.one("[data-marker]").attributes["data-marker"]
    change = evening.gm.one_of([{"remove": "yes"}, {"secret": "on"}, {}])
    evening.gm.post(f"{_scene(evening.gm)}markers/{marker}/", label=evening.word(), **change)


# The campaign


def pass_time(evening):
    form, span = evening.gm.dialog("#clock button"), {evening.gm.one_of(["minutes", "hours", "days"]): 2}
    preview = evening.gm.post("clock/pass/preview/", **form.data | span).text
    evening.gm.send(form, **span, previewed=evening.gm.one("[name=previewed]", preview).attributes["value"])


def make_a_secret_progress_clock(evening):
    evening.gm.post("progress-clocks/new/", name=evening.word(), segments=6, every=1, unit="day")


def show_a_progress_clock(evening):
    evening.gm.press("[hx-post$='/show/'][value=yes]", evening.gm.get("progress-clocks/"))


def fill_a_segment(evening):
    evening.gm.press("#progress-clocks button")


def prepare_a_clue(evening):
    evening.gm.post("clues/add/", text=evening.word())


def reveal_a_clue(evening):
    evening.gm.press("[hx-post$='/reveal/']", evening.gm.get("preparation/plots/"))


def take_back_a_clue(evening):
    evening.gm.press("[hx-post*='/clues/'][hx-post$='/take-back/']")


def start_a_session(evening):
    evening.gm.send(evening.gm.dialog("#start-session"), title=evening.word())


def end_the_session(evening):
    evening.gm.press("[id^=end-session-]")


def change_the_settings(evening):
    form = evening.gm.one("form:has([name=allows_real_dice])", evening.gm.get("settings/"))
    form.address = "settings/"
    real_dice = "" if "allows_real_dice" in form.data else "on"
    evening.gm.send(form, evening.gm.one_of(form.choices), allows_real_dice=real_dice)


def change_a_house_rule(evening):
    """Renames a row, if possible one that the open sheet names. Another table may depend on it, so it tries several."""
    gm, sheet = evening.gm, evening.gm.get(f"characters/{evening.party[0]}/")
    tables = gm.controls("#house-tables a[href*='/rules/tables/'][href$='/']", gm.get("rules/tables/"))
    for table in evening.random.sample(tables, len(tables)):
        with suppress(NotNow):
            form = gm.one("form:has([name=cell])", gm.get(table.address)).data
            cells = form["cell"]
            names = range(0, len(cells), len(cells) // len(form["row"]))
            cells[gm.one_of(place for place in names if f">{cells[place]}<" in sheet)] += f" {evening.word()}"
            gm.post(f"{table.address}save/", **form)
            return
    raise NotNow


def share_a_random_table(evening):
    evening.gm.press("[id^=share-]", evening.gm.get(f"random/{evening.random_table}/"))


def make_a_prop(evening):
    shelf = f"props/{evening.gm.one_of(evening.prop_kinds)}/"
    made = evening.gm.post(f"{shelf}new/", **evening.gm.one("form:has([name=name])", evening.gm.get(shelf)).data)
    evening.props.append(_made(made).split("/")[-2])


def show_a_prop(evening):
    evening.gm.post(f"prop/{evening.gm.one_of(evening.props)}/show/", shown="table")


def hide_a_prop(evening):
    evening.gm.post(f"prop/{evening.gm.one_of(evening.props)}/show/", shown="hidden")


def rename_a_member(evening):
    evening.gm.one_of(evening.people).post("members/name/", name=evening.word())


def _seat(evening, person, role):
    evening.gm.post(f"members/{person.uid}/role/", role=role)
    person.role = role


def change_a_role(evening):
    person = evening.gm.one_of([evening.odile, evening.sunil])
    _seat(evening, person, evening.gm.one_of(role for role in Role.values if role != person.role))


def promote(evening):
    _seat(evening, evening.odile, Role.GM.value)


def demote(evening):
    _seat(evening, evening.odile, Role.PLAYER.value)


def drop_a_stream(evening):
    evening.gm.one_of(tab for tab in evening.tabs if not tab.offline).set_offline(True)


def reconnect(evening):
    evening.gm.one_of(tab for tab in evening.tabs if tab.offline).set_offline(False)


# Secrets: nobody but a GM may learn that anything has happened.


def roll_in_secret(evening):
    evening.gm.post("dice/roll/", expression="1d20", audience=evening.gm.one_of(["gm", "private"]))


def write_gm_notes(evening):
    _edit(evening.gm, evening.party[0], "[data-path=gm_notes]", evening.word())


def add_a_hidden_foe(evening):
    _add_foes(evening, hidden="on")


def move_a_hidden_foe(evening):
    evening.gm.post(f"{_scene(evening.gm)}tokens/{_character(evening.gm, HIDDEN)}/", **_point(evening))


def harm_a_hidden_foe(evening):
    _harm(evening, _character(evening.gm, HIDDEN), 1)


def rename_a_hidden_foe(evening):
    _edit(evening.gm, _character(evening.gm, HIDDEN), "[data-path=name]", evening.word())


def add_a_secret_marker(evening):
    evening.gm.post(f"{_scene(evening.gm)}markers/", label=evening.word(), secret="on", **_point(evening))


def draw_in_secret(evening):
    _draw(evening, evening.gm, secret="on")


def prepare_a_fight(evening):
    evening.gm.post("fights/new/", name=evening.word())


def prepare_a_scene(evening):
    evening.gm.post("scenes/new/", name=evening.word())


def make_an_npc(evening):
    evening.gm.post("fights/npcs/generated/")
