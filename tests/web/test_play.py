"""The play page, driven as a player would."""

import json
import re
import sys
import threading
import time

import httpx
from browsing import PHONE, accessible, press, submit
from playwright.sync_api import expect
from scripted import proposing
from servers import DONE, Events, MockServer, delta
from serving import TOKEN, bearer

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
PRICES = "{currency: USD, models: {default: {input: 1, output: 1}}, tokens: {worth: 0.4}}"
FOUND = proposing(
    {"type": "gold", "amount": 5},
    check=("wits", 5),
    says="A plank comes up.",
    facts=["Something is hidden under the quay."],
    actions=["Look underneath"],
    scene={"terrain": "cave", "mood": "eerie"},
)


def say(page, text):
    page.locator(".composer textarea").fill(text)
    page.keyboard.press("Enter")


def settled(page):
    expect(page.locator(".composer form button")).to_have_text(re.compile("Send|Отправить"))


def test_the_files_need_no_token_and_nothing_else_is_served(server):
    with httpx.Client(base_url=server.url) as http:
        page = http.get("/")
        assert "default-src 'none'" in page.headers["content-security-policy"]
        assert http.get("/web/app.js").headers["content-type"].startswith("text/javascript")
        assert http.get("/web/%2e%2e/api.py").status_code == 401


def test_open_signs_the_browser_in_with_a_code_that_works_once(serve, visit, write):
    browser = write(
        "import sys, pathlib\npathlib.Path(__file__ + '.url').write_text(sys.argv[1])", "b.py"
    )
    server = serve("--open", BROWSER=f"{sys.executable} {browser} %s")
    while not (link := browser.with_suffix(".py.url")).exists() or not link.read_text():
        time.sleep(0.05)
    code = link.read_text().partition("#enter=")[2]
    assert TOKEN not in link.read_text()
    assert httpx.get(f"{server.url}/sessions", headers=bearer(code)).status_code == 401

    page = visit(server, f"enter={code}")
    expect(page.get_by_role("link", name="Studio")).to_be_visible()
    assert "#" not in page.url
    assert httpx.post(f"{server.url}/enter", headers=bearer(code)).status_code == 401


def test_talking_by_keyboard_alone_with_drafts_and_voice(serve, visit):
    with MockServer("It is a wet night.") as model:
        page = visit(serve("--voice-url", model.url, model=model.url), "")
        page.get_by_label("The game's token").fill(TOKEN)
        accessible(page)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Say something to Aldric")).to_be_focused()
        with page.expect_request("**/draft"), page.expect_response("**/audio?*") as clip:
            page.keyboard.type("Evening.\n", delay=30)
        assert clip.value.ok
        expect(page.get_by_role("log")).to_contain_text("It is a wet night.")
        settled(page)

        def tab_to(name):
            for _ in range(40):
                page.keyboard.press("Shift+Tab")
                if name in page.evaluate(
                    "document.activeElement.closest('button')?.innerText ?? ''"
                ):
                    return page.keyboard.press("Enter")
            raise AssertionError(name)

        tab_to("Mira")
        expect(page.get_by_role("button", name="Buy rope")).to_be_visible()
        tab_to("Buy rope")
        expect(page.locator(".deeds").last).to_have_text("−5 gold+1 rope")
        expect(page.locator(".purse")).to_have_text("15 gold")
        settled(page)
        accessible(page)
        tab_to("Undo")
        expect(page.locator(".purse")).to_have_text("20 gold")
        expect(page.get_by_role("log")).not_to_contain_text("Buy rope")


def test_a_campaign_from_hero_to_branch(serve, visit):
    spear = {"type": "craft", "name": "spear", "uses": ["knife"], "boosts": "might", "bonus": 1}
    replies = (
        FOUND,
        '{"narration": "The board lifts."}',
        proposing(spear, says="It is done."),
        proposing(),
    )
    with MockServer(*replies) as model:
        server = serve("saltmarch", model=model.url)
        page = visit(server)
        page.get_by_label("Name", exact=True).fill("Ann")
        page.get_by_label("Surveyor").check()
        page.get_by_label("wits").fill("1")
        accessible(page)
        submit(page, "Begin")
        page.clock.install()
        page.clock.pause_at(time.time() + 60)
        say(page, "I pry up a plank.")

        # Until the die lands, nothing gives the result away.
        expect(page.locator(".die.rolling")).to_contain_text("wits +5 against 5")
        assert not re.search("Success|plank comes|17", page.locator("main").inner_text())
        page.clock.resume()
        expect(page.locator(".die")).to_contain_text(re.compile("Success.*✓ verified"))
        expect(page.locator(".purse")).to_have_text("17 gold")
        expect(page.get_by_role("button", name="Look underneath")).to_be_enabled()
        expect(page.locator(".banner svg")).to_have_attribute("data-scene", "coast day eerie")
        accessible(page)
        press(page, "Retell")
        expect(page.locator(".words")).to_have_text("The board lifts.")
        page.get_by_label("Style").select_option("Epic")
        press(page, "Craft")
        page.get_by_label("What do you make").fill("A spear")
        submit(page, "Craft")
        expect(page.locator(".list").first).to_contain_text("spearcommon · might +1")
        press(page, "Continue")
        expect(page.get_by_role("log")).to_contain_text("The wind drops.")
        assert "as an epic" in model.chats[-1]["messages"][0]["content"]

        page.get_by_role("tab", name="Chronicle").click()
        press(page, "Add a fact")
        page.get_by_label("Fact", exact=True).fill("The ferry is late.")
        submit(page, "Save")
        press(page, "Strike out: Something is hidden")
        expect(page.locator(".facts")).to_contain_text("The ferry is late.")
        expect(page.locator(".facts")).not_to_contain_text("hidden")
        page.get_by_role("tab", name="Map").click()
        accessible(page)
        page.locator(".map").get_by_role("button", name="Salt Market").press("Enter")
        expect(page.locator(".caption h2")).to_have_text("Salt Market")
        settled(page)
        press(page, "Branch")
        page.get_by_label("Name").fill("другая")
        submit(page, "Branch")
        press(page, "Correct the sheet")
        page.get_by_label("gold").fill("3")
        submit(page, "Save")
        expect(page.locator(".purse")).to_have_text("3 gold")
        golds = [server.start(id).gold for id in server.http.get("/sessions").json()]
        assert sorted(golds) == [3, 17]


def test_a_roll_that_is_not_the_promised_one_is_called_out(serve, visit):
    with MockServer(FOUND) as model:
        page = visit(serve("saltmarch", model=model.url), reduced_motion="reduce")
        submit(page, "Close")

        def tamper(route):
            body = route.fetch().text()
            route.fulfill(
                body=re.sub(r'"die":\d+', '"die":21', body), content_type="text/event-stream"
            )

        page.route("**/turn", tamper)
        say(page, "I dig.")
        expect(page.locator(".die")).to_contain_text("not the die that was promised")


def test_a_reload_in_mid_turn_loses_nothing_and_rolls_nothing_again(serve, visit):
    asked, go_on = threading.Event(), threading.Event()

    def slowly(_):
        asked.set()
        go_on.wait(30)
        head, _, rest = FOUND.partition("comes up")
        return Events([delta(head), 3.0, delta("comes up" + rest), delta(finish="stop"), DONE])

    with MockServer(slowly) as model:
        server = serve("saltmarch", model=model.url)
        # This seed's first roll passes.
        link = f"token={TOKEN}&session={server.start(seed=1).id}"
        page = visit(server, link, reduced_motion="reduce")
        submit(page, "Close")
        say(page, "I dig.")
        page.locator(".composer textarea").fill("And then")
        assert asked.wait(20)
        page.reload()
        expect(page.locator(".typed")).to_have_text("I dig.")
        go_on.set()
        expect(page.locator(".die")).to_contain_text("verified")
        die = page.locator(".die").inner_text()
        page.reload()

        expect(page.locator(".words")).to_have_text("A plank comes up.")
        expect(page.locator(".die")).to_have_text(die, use_inner_text=True)
        expect(page.locator(".composer textarea")).to_have_value("And then")
        expect(page.locator(".purse")).to_have_text("17 gold")
        assert len(model.chats) == 1


def test_a_turn_waits_out_a_proxy_and_a_misfit_save_costs_no_drafts(serve, visit, write):
    world = write("{places: {hall: {}, cellar: {}}, campaign: {}}")
    server = serve(world)
    page, refusals = visit(server), [502, 429]
    page.refusals += [*refusals, 409]

    def flaky(route):
        route.fetch()
        return route.fulfill(status=refusals.pop()) if refusals else route.continue_()

    submit(page, "Close")
    page.route("**/turn", flaky)
    press(page, "Go to: cellar")
    expect(page.locator(".words")).to_have_text("You reach cellar.")

    page.evaluate("localStorage['drafts of elsewhere'] = 'unsaved'")
    edit = {"name": world.name, "was": world.read_text(), "text": "campaign: {}"}
    server.http.put("/studio/files", json=edit).raise_for_status()
    page.reload()
    press(page, "New game")
    submit(page, "Close")
    assert page.evaluate("localStorage['drafts of elsewhere']") == "unsaved"


def test_a_players_link_on_a_phone_in_russian_with_a_balance(serve, visit, write):
    prices = write(PRICES, "prices.yaml")
    server = serve("saltmarch", "--prices", prices)
    session = server.start(locale="ru")
    server.http.post(
        "/grants", json={"id": "g", "player": session.id, "tokens": 500}
    ).raise_for_status()
    page = visit(
        server,
        f"token={session.players_token}&session={session.id}",
        viewport=PHONE,
        has_touch=True,
    )
    accessible(page)
    submit(page, "Начать")
    page.get_by_label("Что ты делаешь?").fill("я" * 241)
    expect(page.locator(".count")).to_have_text("241 / 240")
    expect(page.get_by_role("button", name="Отправить")).to_be_disabled()
    page.get_by_label("Что ты делаешь?").fill("")
    page.get_by_role("button", name="Идти: Соляной рынок").tap()
    expect(page.get_by_role("log")).to_contain_text("Половина лавок")
    accessible(page)
    page.get_by_role("button", name="Герой").tap()

    expect(page.locator(".balance")).to_have_text("Осталось токенов: 500")
    expect(page.get_by_text(re.compile("Студия|Настройки|Исправить"))).to_have_count(0)
    accessible(page)


def test_a_phone_stays_accessible_while_a_turn_is_under_way(serve, visit):
    go_on = threading.Event()

    def slowly(_):
        go_on.wait(60)
        return Events([delta(FOUND), delta(finish="stop"), DONE])

    with MockServer(slowly) as model:
        server = serve("saltmarch", model=model.url)
        link = f"token={TOKEN}&session={server.start(locale='ru').id}"
        page = visit(server, link, viewport=PHONE, has_touch=True)
        submit(page, "Начать")
        page.get_by_role("button", name="Идти: Соляной рынок").tap()
        expect(page.get_by_role("log")).to_contain_text("Половина лавок")
        settled(page)
        say(page, "Я копаю.")
        expect(page.locator(".move").first).to_be_disabled()
        accessible(page)
        go_on.set()
        settled(page)
        assert page.locator(".composer [tabindex]").count() == 0


def test_markup_stays_text(serve, visit, write):
    world = {
        "title": MARKUP,
        "intro": MARKUP,
        "items": {"cup": MARKUP},
        "player": {"items": ["cup"]},
        "characters": {
            "ann": {"name": MARKUP, "lines": ["I say <script>alert(1)</script> to that."]}
        },
    }
    page = visit(serve(write(json.dumps(world))))
    say(page, MARKUP)

    expect(page.locator(".words")).to_contain_text("<script>alert(1)</script>")
    for where in ("#top h1", ".intro", ".person b", ".typed", ".name", ".list li"):
        expect(page.locator(where)).to_have_text(MARKUP)
    assert page.locator("main script, main img:not(.portrait)").count() == 0


def test_the_owner_chooses_a_model_a_key_sampling_and_a_persona(serve, visit):
    with MockServer("A fine night.", key="sk-new") as model:
        server = serve(LAZZI_API_KEY="sk-operator")
        page = visit(server)
        page.refusals.append(400)
        press(page, "Settings")
        page.get_by_label("Model").first.fill(model.url)
        page.get_by_role("dialog").get_by_role("button", name="Save").click()
        expect(page.get_by_role("dialog")).to_contain_text("The model is unchanged.")
        accessible(page)
        page.get_by_label("API key").fill("sk-new")
        page.get_by_label("Temperature").fill("0.25")
        page.get_by_label("top_p").fill("0.5")
        page.get_by_label("Name", exact=True).fill("Ilse")
        page.get_by_label("What people know").fill("She keeps bees.")
        submit(page, "Save")
        say(page, "Hello.")
        expect(page.get_by_role("log")).to_contain_text("A fine night.")

    [chat] = model.chats
    assert (chat["temperature"], chat["top_p"]) == (0.25, 0.5)
    assert "Ilse" in str(chat) and "She keeps bees." in str(chat)
    assert "sk-operator" not in str(model.authorizations)
    assert "sk-new" not in server.log + server.http.get("/settings").text


def test_a_long_log_is_fetched_as_it_is_scrolled(serve, visit, start):
    game = start(save="long")
    for number in range(130):
        game.turn("bryn", text=f"Line {number}.")
    server = serve()
    page = visit(server, f"token={server.start('long').players_token}&session=long")

    expect(page.locator(".typed").last).to_have_text("Line 129.")
    assert page.locator(".typed").count() < 50
    while not page.locator(".intro").count():
        page.locator(".log").evaluate("log => { log.scrollTop = 0 }")
        page.wait_for_timeout(100)
    assert page.locator(".typed").all_inner_texts() == [f"Line {n}." for n in range(130)]


def test_of_a_large_cast_only_the_portraits_in_sight_are_fetched(serve, visit, write):
    cast = json.dumps({"characters": {f"npc{n}": {"persona": "A clerk."} for n in range(150)}})
    portraits = visit(serve(write(cast))).locator(".cast img")

    expect(portraits.first).to_have_attribute("src", re.compile("blob:"))
    assert portraits.evaluate_all("all => all.filter(each => each.src).length") < 30
    portraits.last.scroll_into_view_if_needed()
    expect(portraits.last).to_have_attribute("src", re.compile("blob:"))
