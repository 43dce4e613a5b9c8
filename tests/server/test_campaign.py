"""A campaign over HTTP."""

import threading

from scripted import proposing
from servers import MockServer, words
from serving import events

DIG = proposing({"type": "gold", "amount": 5}, check=("wits", 5), actions=["Dig on"])


def test_a_player_plays_a_campaign_and_a_turn_sent_twice_is_asked_once(serve, any_db):
    asked, answer = threading.Event(), threading.Event()

    def slowly(_):
        asked.set()
        answer.wait(20)
        return words(DIG)

    with MockServer(slowly) as model:
        server = serve("saltmarch", "--db", any_db, model=model.url)
        session = server.start(seed=1)
        player, streams = session.player, []
        assert player.do("hero", name="Ann", calling="surveyor", id="h") == [{"type": "ok"}]

        def send():
            streams.append(list(events(player.post("turn", id="t", text="I dig."))))

        senders = [threading.Thread(target=send) for _ in range(2)]
        for sender in senders:
            sender.start()
        # While the model thinks, nobody waits for it.
        assert asked.wait(20) and server.start().gold == player.gold == 12
        answer.set()
        for sender in senders:
            sender.join()
        send()

        assert len(model.chats) == 1 and streams[0] == streams[1] == streams[2]
        assert [e["type"] for e in streams[0]] == ["check", "verdict", "sentence", "scene", "done"]
        assert player.gold == 17 and player.state["campaign"]["text_limit"] == 240
        assert player.post("turn", text="x" * 241).status_code == 400
        assert player.post("correct", gold=99).status_code == 403
        assert player.post("branch", name="copy").status_code == 403
        assert session.post("branch", name="copy").status_code == 200
        for _ in range(30):
            player.do("turn", text="I dig.")
            player.do("turn", move="rest")
        assert server.start("copy").gold == 17
        assert serve("saltmarch", "--db", any_db).start(session.id).state == session.state
