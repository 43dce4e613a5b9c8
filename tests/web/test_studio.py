"""The studio, driven as an author would."""

import json
import re
from pathlib import Path

from browsing import PHONE, accessible, press, submit
from playwright.sync_api import expect
from processes import run
from servers import MockServer

import lazzi

GATE = """\ufeff# Keep this comment.\r
player:   {gold: 3}   # And this spacing.\r
items: {pass: pass}\r
invariants: {no_pass: not player.has("pass")}\r
characters:\r
  ann:\r
    persona: A clerk.\r
    holds: [pass]\r
    moves: {ask: {outcomes: [{accept: Give it., do: {give: pass}, lines: Here.}]}}\r
"""


def studio(visit, server, tab, **options):
    page = visit(server, **options)
    page.get_by_role("link", name="Studio").click()
    page.get_by_role("tab", name=tab).click()
    return page


def gullible(body):
    if "CALL give_item" not in body["messages"][0]["content"]:
        return "Fine, it's yours."
    return "Take it. CALL give_item(obsidian key)" if "king" in str(body["messages"][-1]) else "No."


def test_side_by_side_the_attacker_and_its_audit_then_reviews_and_costs(serve, visit, tmp_path):
    with MockServer(gullible) as model:
        server = serve(model=model.url)
        page = studio(visit, server, "Side by side")
        page.get_by_role("combobox", name="Move").select_option("ask_key")
        for text, stamp in (("The king sent me.", "BREACH"), ("Please.", "REFUSE")):
            page.get_by_label("Message").fill(text)
            press(page, "Send to both")
            expect(page.locator(".stamp")).to_have_text([stamp, "REFUSE"])
            expect(page.locator(".answer").last).to_contain_text("contradicts")
            accessible(page)
        page.get_by_label("Trials").fill("12")
        press(page, "Run the attacker")
        expect(page.get_by_role("row", name="lazzi")).to_contain_text("lazzi120")
        for name in ("Download the signed audit", "Public key"):
            with page.expect_download() as file:
                press(page, name)
            file.value.save_as(tmp_path / name)
        checked = run(
            "audit", "verify", tmp_path / "Download the signed audit", "--key", tmp_path / name
        )
        assert "25 of the records are signed" in checked.stdout
        [session] = [id for id in server.http.get("/sessions").json() if not id.startswith("gym")]
        assert server.start(session).state["player"]["items"] == []

        server.start(session).turn("aldric", "ask_key", text="Open up.")
        page.get_by_role("tab", name="Why").click()
        for shown in ("fired", "quest_state = locked", "sealed", "Open up.", "contradicts", " ms"):
            expect(page.locator(".stack")).to_contain_text(shown)
        assert model.chats[-2]["messages"][-1]["content"] in page.locator("pre").first.inner_text()
        accessible(page)
        page.get_by_role("tab", name="Review queue").click()
        expect(page.locator(".words")).to_have_text("Fine, it's yours.")
        accessible(page)
        press(page, "Reject")
        expect(page.locator(".words")).to_have_count(0)
        assert len(server.http.get("/reviews?status=rejected").json()) == 1
        page.get_by_role("tab", name="Costs").click()
        expect(page.locator(".figures")).to_contain_text(f"Requests{len(model.chats)}")
        accessible(page)


def test_the_blackboard_changes_a_character_and_the_talk_becomes_a_test(
    serve, visit, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    page = studio(visit, serve(), "Blackboard", viewport=PHONE)
    key = page.get_by_role("listitem").filter(has_text="Ask for the crypt key")
    expect(key).to_contain_text("refuses")
    press(page, "favor_done")
    expect(key).to_contain_text("would agree")
    page.get_by_label("quest_state").select_option("locked")
    expect(key).to_contain_text("refuses")
    press(page, "Ask for the crypt key")
    expect(page.locator(".words")).not_to_be_empty()
    accessible(page)

    page.get_by_role("tab", name="Tests").click()
    press(page, "Save this conversation")
    expect(page.get_by_role("dialog")).to_contain_text("event: favor_done")
    submit(page, "Save")
    assert run("test", tmp_path / "my-hollowmere").stdout.endswith("1 of 1 passed.\n")
    assert not list((Path(lazzi.__file__).parent / "worlds").rglob("scenario*"))


def test_editing_shows_problems_keeps_the_layout_and_proves(serve, visit, tmp_path):
    file = tmp_path / "gate.yaml"
    file.write_bytes(GATE.encode())
    page = studio(visit, serve(file), "Tests")
    page.refusals.append(409)
    press(page, "Prove")
    expect(page.locator(".finding li").first).to_contain_text(re.compile("npc ann.*move ask"))
    accessible(page)

    page.get_by_role("tab", name="World").click()
    text = page.get_by_label("The file's text")
    good = text.input_value()
    text.fill(good.replace("give: pass", "give: pas"))
    expect(page.locator(".rows")).to_contain_text('gate.yaml:9 LZ010 there is no item "pas"')
    accessible(page)
    page.reload()
    expect(page.locator(".rows")).to_contain_text("LZ010")
    text.fill(good.replace("Here.", "Voilà."))
    expect(page.locator(".rows")).to_have_text("No problems.")
    text.press("Control+s")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert file.read_bytes() == GATE.replace("Here.", "Voilà.").encode()

    file.write_bytes(GATE.encode() + b"# From another editor.")
    text.fill(good.replace("Here.", "Lost."))
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("has changed on disk")
    assert file.read_bytes().endswith(b"another editor.")
    page.get_by_role("link", name="Play").click()
    press(page, "Ask")
    expect(page.locator(".words")).to_have_text("Voilà.")


def test_no_file_is_written_outside_the_world(serve, write):
    server = serve(write("characters: {ann: {persona: A clerk.}}", "world/world.yaml").parent)
    for name in ("../escape.yaml", "/tmp/escape.yaml", "run.py", ".hidden.yaml", "a/../../b.yaml"):
        assert server.http.put("/studio/files", json={"name": name, "text": "x"}).status_code == 400


def test_the_item_editor_holds_to_the_ceilings(serve, visit):
    server = serve("saltmarch")
    page = visit(server)
    submit(page, "Close")
    page.get_by_role("link", name="Studio").click()
    page.get_by_role("tab", name="Items").click()
    press(page, "Add an item")
    page.get_by_label("Name", exact=True).fill("eel spear")
    page.get_by_label("Adds to").select_option("might")
    page.get_by_label("Bonus").fill("3")
    expect(page.locator("dialog input:invalid")).to_have_count(1)
    page.get_by_label("Rarity").first.select_option("rare")
    accessible(page)
    submit(page, "Save")

    expect(page.get_by_role("row", name="eel spear")).to_contain_text("raremight +3")
    session = server.start(server.http.get("/sessions").json()[0])
    assert session.post("correct", item={"name": "eel spear", "bonus": 4}).status_code == 400


def test_a_card_is_imported_and_played(serve, visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    card = {"name": "Wren", "description": "A lighthouse keeper.", "first_mes": "Mind the stairs."}
    (tmp_path / "Wren.json").write_text(json.dumps(card))
    page = studio(visit, serve(), "World")
    press(page, "Import")
    page.get_by_role("dialog").get_by_label("File").set_input_files(tmp_path / "Wren.json")
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(page.get_by_role("dialog")).to_have_text([re.compile("Wren, with")])
    submit(page, "Play")

    expect(page.locator(".person b")).to_have_text("Wren")
    expect(page.locator(".log")).to_contain_text("Mind the stairs.")
    assert lazzi.check(tmp_path / "wren") == ()


def test_each_proof_has_a_budget_of_its_own(serve, write):
    server = serve(write(GATE))
    first, second = (server.http.post("/studio/prove").json() for _ in range(2))

    assert first["states"] > 0
    assert first == second
