"""`shufflebowl serve` over HTTP, against a virtual board."""

import asyncio
import contextlib
import json
import socket
import subprocess
import sys
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import make_mocked_request

from scorekeeper import Refused
from shufflebowl.device.link import Link
from shufflebowl.web.feed import Feed
from shufflebowl.web.follower import Follower
from shufflebowl.web.scoreboard import scoreboard_application
from shufflebowl.web.server import MOST_CONNECTIONS_EACH
from support.boards import built_firmware, running_board, start_board  # noqa: F401
from support.web import CODE, PATIENCE_S, eventually, serve

POST = b"POST /api/command HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


@pytest.fixture
def site(running_board):  # noqa: F811
    with serve(running_board.port) as site:
        site.state()
        yield site


def connect(site, opening=b""):
    connection = socket.create_connection((site.url.host, site.url.port), PATIENCE_S)
    connection.sendall(opening)
    return connection


def read_to_end(connection):
    with connection, connection.makefile("rb") as reader:
        return reader.read()


def test_it_gives_the_protocols_state_and_passes_on_refusals(site, running_board):  # noqa: F811
    assert site.url.host == "127.0.0.1"
    site.command("new shufflebowl Zoë, Bob", "roll 5")
    status, reply = site.post({"code": CODE, "line": "roll 6"})
    assert status == 422 and "5" in reply["error"]
    state = site.state()
    assert (state["players"][0]["name"], state["players"][0]["rolls"]) == ("Zoë", [5])

    site.stop()
    assert site.process.returncode == 0
    with Link(running_board.port) as link:
        assert link.state() == state


def test_nothing_changes_without_the_code_or_from_another_site(site):
    site.command("new shufflebowl Ann")
    roll = {"code": CODE, "line": "roll 3"}
    port = site.url.port
    renamed = {"Host": f"other.example:{port}", "Origin": f"http://other.example:{port}"}
    assert site.post({"line": "roll 3"})[0] == 401
    assert site.post(roll, Origin="http://other.example")[0] == 403
    assert site.post(roll, Origin="null")[0] == 403
    assert site.post(roll, **{"Sec-Fetch-Site": "same-site"})[0] == 403
    assert site.post(roll, **renamed)[0] == 403
    assert site.post(roll, **{"Content-Type": "text/plain"})[0] == 415
    assert site.request("GET", "/api/live", headers={"Origin": "http://other.example"})[0] == 403
    assert (
        site.request("POST", "/api/regulars", "{}", {"Content-Type": "application/json"})[0] == 401
    )
    assert site.request("OPTIONS", "/api/command")[0] == 405
    for line in ("pin 1 0", "beam 1", "button 1 1", "power", "set beam on"):
        assert site.post({"code": CODE, "line": line})[0] == 403
    assert site.post({"code": CODE, "line": "tap 1 0 0 power"})[0] == 422
    assert site.post({"code": CODE, "line": "roll 1\nroll 1"})[0] == 400
    assert site.rolls() == [[]]

    assert site.post(roll, Host=f"pub.local:{port}", Origin=f"http://pub.local:{port}")[0] == 200
    assert [site.post(roll | {"code": "0"})[0] for _ in range(6)] == [401] * 5 + [429]
    assert site.post(roll)[0] == 429
    assert site.rolls() == [[3]]


def test_a_new_game_is_started_from_its_parts_or_refused_whole(site):
    game = {"game": "tenpin", "names": ["Ann: 1st", "Bob"], "options": [["handicap", 2, 30]]}
    refusals = [
        (400, "tenpin Ann"),
        (400, game | {"names": "Ann"}),
        (400, game | {"names": [7]}),
        (400, game | {"options": ["frames 5"]}),
        (400, game | {"names": ["Ann\nend"]}),
        (422, game | {"names": ["Ann, Bob"]}),
        (422, game | {"options": [["handicap", 3, 30]]}),
    ]
    for status, wrong in refusals:
        assert site.post({"code": CODE, "new_game": wrong})[0] == status
    assert site.request("GET", "/api/state")[1]["game"] != "tenpin"

    assert site.post({"code": CODE, "new_game": game})[0] == 200
    players = site.request("GET", "/api/state")[1]["players"]
    assert [(each["name"], each.get("handicap")) for each in players] == [
        ("Ann: 1st", None),
        ("Bob", 30),
    ]


def test_bad_requests_end_and_hold_nobody_up(site):
    silent = connect(site)
    half_a_header = connect(site, b"GET /api/state HTTP/1.1\r\nHost: loc")
    half_a_body = connect(site, POST + b"Content-Length: 50\r\n\r\n{")
    json_type = {"Content-Type": "application/json"}
    for body in (b"", b"[]", b"{", b"\xff\xfe\xfd", b"[" * 4000):
        assert site.request("POST", "/api/command", body, json_type)[0] == 400
    assert site.post({"line": "x" * 5000})[0] == 413
    assert site.request("POST", "/api/command", iter([b" " * 3000] * 2), json_type)[0] == 413
    assert site.request("GET", "/", headers={"X-Large": "x" * 5000})[0] == 400
    assert site.request("GET", "/common/../../server.py")[0] == 404
    site.command("new dice Ann")

    assert read_to_end(silent) == read_to_end(half_a_header) == b""
    assert read_to_end(half_a_body).startswith(b"HTTP/1.1 408")


def test_one_address_gets_only_so_many_connections(site):
    watch = b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with contextlib.ExitStack() as stack:
        answered = 0
        for _ in range(MOST_CONNECTIONS_EACH + 5):
            with contextlib.suppress(ConnectionError):
                answered += bool(stack.enter_context(connect(site, watch)).recv(1))
    assert MOST_CONNECTIONS_EACH - 1 <= answered <= MOST_CONNECTIONS_EACH

    def has_room_again():
        with contextlib.suppress(ConnectionError):
            return site.state()

    eventually(has_room_again)


def test_it_waits_for_a_board_and_finds_it_again(start_board, running_board, tmp_path):  # noqa: F811
    port = tmp_path / "ttyACM0"
    with serve(port) as site:
        eventually(lambda: str(port) in site.request("GET", "/api/state")[1]["error"])
        assert site.post({"code": CODE, "line": "undo"})[0] == 503
        port.symlink_to(running_board.port)
        site.state()
        site.command("new shufflebowl Ann", "roll 7")

        running_board.power_cut()
        eventually(lambda: site.post({"code": CODE, "line": "rename 1 Anna"})[0] == 200)
        site.command("roll 2", "rename 1 Ann")  # By the second, the first is in flash.

        port.unlink()
        running_board.close()
        eventually(lambda: site.request("GET", "/api/state")[0] == 503)
        port.symlink_to(start_board(running_board.flash.read_bytes()).port)
        assert site.rolls() == [[7, 2]]


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = ["serve", "--port", "none", "--http", str(taken.getsockname()[1])]
        done = subprocess.run(
            [sys.executable, "-m", "shufflebowl", *arguments], capture_output=True, text=True
        )
    assert (done.returncode, done.stdout) == (1, "")
    assert "--http 0 picks one" in done.stderr


def test_a_slow_follower_skips_to_the_latest_and_then_hears_beats():
    async def follow():
        feed = Feed({"count": 0})
        updates = feed.follow(beat_s=0.01)
        first = await anext(updates)
        for count in range(1, 100):
            feed.publish({"count": count})
        return [json.loads(first), json.loads(await anext(updates)), await anext(updates)]

    assert asyncio.run(follow()) == [{"count": 0}, {"count": 99}, None]


def test_an_answer_that_makes_no_sense_does_not_end_the_following(capsys):
    states = [{"status": "idle"}] * 2 + [{"status": "idle", "up": None, "players": []}]

    class Console:
        def ask(self, line):
            if line == "highs":
                raise Refused("short of memory")  # Nor does that.
            return states.pop(0) if line == "state" else {"revision": 0, "sure": 0}

        def tell(self, line): ...

        def close(self): ...

    async def follow():
        follower = Follower(Console, CODE)
        async with follower.running(), asyncio.timeout(PATIENCE_S):
            async for _ in follower.feed.follow(1):
                if follower.feed.value["state"]:
                    return follower.feed.value["problem"]

    assert asyncio.run(follow()) is None
    assert capsys.readouterr().err.count("Traceback") == 1


@pytest.mark.parametrize(
    ("bound", "arrived_at", "host", "reachable"),
    [
        ("127.0.0.1", "127.0.0.1", "127.0.0.1", False),
        ("0.0.0.0", "192.168.1.20", "192.168.1.20", True),
        ("0.0.0.0", "127.0.0.1", "bar.local", True),
        ("::", "fd00::2", "[fd00::2]", True),
    ],
)
def test_the_qr_code_holds_an_address_that_a_phone_can_use(
    monkeypatch, bound, arrived_at, host, reachable
):
    monkeypatch.setattr(socket, "gethostname", lambda: "bar.example")
    app = scoreboard_application(Mock(), Mock(getsockname=lambda: (bound, 8080)))
    transport = Mock(get_extra_info={"sockname": (arrived_at, 8080)}.get)

    async def ask():
        request = make_mocked_request("GET", "/api/address", transport=transport)
        return await (await app.router.resolve(request)).handler(request)

    reply = json.loads(asyncio.run(ask()).text)
    assert reply == {"phone": f"http://{host}:8080/phone", "reachable": reachable}
