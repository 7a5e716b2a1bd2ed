"""Who may use the server, and what survives bad input and interruptions."""

import socket

import httpx
import pytest
from playwright.sync_api import expect
from web.harness import Server

from emptychair.table.transfer.game_files import MAX_IMPORT_BYTES
from emptychair.web.invitation import lan_addresses

MARKUP = "<img src=x onerror=alert(1)>\"'&"


@pytest.fixture
def client(server):
    with httpx.Client(
        base_url=server.url, headers={"Origin": server.url}, trust_env=False, timeout=30
    ) as opened:
        yield opened


@pytest.fixture
def game(client, request):
    return client.post("/new", data={"name": request.node.name[:99], "scenario": "short"}).headers["location"]


def test_by_default_it_listens_on_loopback_only(server):
    # Another address can still be bound to the same port only if the server has not taken them all.
    for address in lan_addresses():
        socket.create_server((address, server.port)).close()
    assert server.url.startswith("http://127.0.0.1:")


def test_another_host_name_is_refused(client):
    assert client.get("/", headers={"Host": "example.test"}).status_code == 400
    assert client.get("/", headers={"Host": "localhost:1"}).status_code == 200


@pytest.mark.parametrize("origin", ["http://example.test", "null", "", "http://127.0.0.1:1"])
def test_another_origin_changes_nothing(client, game, origin):
    assert client.post(f"{game}/go", data={"revision": 0}, headers={"Origin": origin}).status_code == 403
    assert client.get(f"{game}/revision").text == "0"


@pytest.mark.parametrize("path", ["/", "/static/page.js", "/nowhere"])
def test_every_reply_has_a_strict_policy(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_uploads_and_forms_have_a_size_limit(server, client):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        head = f"Host: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\nContent-Length: {MAX_IMPORT_BYTES + 1}"
        connection.sendall(f"POST /import HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 413"
    unannounced = client.post("/new", content=iter([b"x" * 40_000] * 2))
    assert (unannounced.status_code, "over the limit" in unannounced.text) == (413, True)


def test_an_upload_cut_off_by_its_sender_or_by_ctrl_c_prints_no_traceback(tmp_path, capfd):
    def begin_upload():
        connection = socket.create_connection(("127.0.0.1", server.port))
        head = "Host: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\nContent-Length: 1000\r\nExpect: 100-continue"
        connection.sendall(f"POST /import HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        connection.sendall(b'{"half": ')
        return connection

    with Server(tmp_path) as server:
        begin_upload().close()
        with begin_upload() as stalled:
            server.interrupt()
            assert stalled.recv(12) == b"HTTP/1.1 400"
    assert "Traceback" not in capfd.readouterr().err


def test_with_lan_every_request_needs_the_token_which_outlasts_a_restart(tmp_path):
    with Server(tmp_path, "--lan") as first, httpx.Client(base_url=first.url, trust_env=False) as client:
        for address in lan_addresses():
            assert first.link.replace("127.0.0.1", address) in first.printed
            assert "█" in first.printed
        for path in ("/", "/static/page.js", "/games/1/revision", "/?token=wrong", "/?token=é"):
            assert client.get(path).status_code == 403
        assert client.post("/new", headers={"Origin": first.url}).status_code == 403
        assert client.get(first.link, follow_redirects=True).status_code == 200
    with Server(tmp_path, "--lan") as second:
        assert second.link.partition("?")[2] == first.link.partition("?")[2]


def test_a_taken_port_gives_way_to_another(server, tmp_path):
    with Server(tmp_path, port=server.port) as second:
        assert f"Port {server.port} is taken, so this is on port {second.port}." in second.printed
        assert httpx.get(second.url, trust_env=False).status_code == 200


def test_names_and_imported_text_stay_text(phone):
    phone.start(name=MARKUP)
    assert phone.text("h1") == MARKUP
    exported = phone.page.request.get(phone.page.url + "/export").text()
    marked = exported.replace("Set up the Short scenario", "<img src=x>").replace("1 Police", "<img src=y>")
    phone.page.goto(phone.url)
    assert MARKUP in phone.text(".rows")
    file = {"name": "<img src=z>.json", "mimeType": "application/json", "buffer": marked.encode()}
    phone.page.set_input_files("#import", file)
    expect(phone.page.locator("#headline")).to_have_text("<img src=x>")
    assert (phone.text("h1"), phone.has("img")) == ("<img src=z>", False)
    phone.page.goto(f"{phone.page.url}/turns/0")
    assert ("<img src=y>" in phone.text(".checklist"), phone.has("img")) == (True, False)


def test_a_file_that_is_no_game_is_refused_with_the_cause(phone):
    phone.page.goto(phone.url)
    phone.page.set_input_files("#import", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"{oops"})
    expect(phone.page.locator("#toast")).to_contain_text("JSON")


@pytest.mark.parametrize("gap", [0, 200])
def test_a_double_tap_plays_one_move(phone, gap):
    phone.start()
    phone.page.locator("#go").scroll_into_view_if_needed()
    box = phone.page.locator("#go").bounding_box()
    phone.page.clock.install()
    phone.page.clock.pause_at(2**32)
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    if gap:
        expect(phone.page.locator("#app")).to_have_attribute("data-revision", "1")
        phone.page.clock.run_for(gap)
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(phone.page.locator("body")).not_to_have_attribute("aria-busy", "true")
    assert phone.page.request.get(phone.page.url + "/revision").text() == "1"


def test_a_stale_tab_plays_nothing_and_catches_up(phone, device):
    phone.start()
    stale = device()
    stale.page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    stale.page.goto(phone.page.url)
    phone.tap("#go")
    stale.tap("#go")
    assert "moved on" in stale.text("#toast")
    assert (stale.revision, stale.text("#headline")) == (1, phone.text("#headline"))


def test_the_question_outlasts_a_reload_a_sleep_and_a_restart(device, tmp_path):
    with Server(tmp_path) as first:
        phone = device(at=first).start(["nva", "vc", "us", "arvn"]).go_on()
        phone.tap("#app button:is([value=rally], [value=train])")
        question = phone.text("#dock")
        phone.page.reload()
        assert phone.text("#dock") == question
        phone.page.context.set_offline(True)
        expect(phone.page.locator("#offline")).to_contain_text("Cannot reach")
        phone.page.context.set_offline(False)
        expect(phone.page.locator("#offline")).to_be_empty()
    expect(phone.page.locator("#offline")).to_contain_text("Cannot reach")
    with Server(tmp_path, port=first.port):
        expect(phone.page.locator("#offline")).to_be_empty(timeout=30_000)
        assert phone.text("#dock") == question
        revision = phone.revision
        phone.tap(".label.legal .item")
        if phone.has("#sheet"):
            phone.tap("#sheet button[name=answers]")
        assert phone.revision > revision


def test_the_token_goes_with_the_address_from_a_scanner_to_a_browser(device, tmp_path):
    with Server(tmp_path, "--lan") as server:
        scanner, browser = device(at=server), device(at=server)
        scanner.page.goto(server.link)
        scanner.press("New game")
        scanner.press("Start")
        browser.page.goto(scanner.page.url)
        browser.tap("[data-line]")
        expect(scanner.page.locator("[data-line]").first).to_be_checked()
        assert browser.page.url == server.link.replace("/?", "/games/1?")


@pytest.mark.parametrize("has_arrived", [True, False])
def test_a_request_that_hangs_is_sent_again_and_counts_once(device, tmp_path, has_arrived):
    with Server(tmp_path) as server:
        phone = device(at=server)
        phone.go_to("/guided")
        # Starting a guided game carries no revision, so only the request's key keeps it from counting twice.
        phone.page.route("**/guided", lambda route: has_arrived and route.fetch(), times=1)
        phone.page.evaluate("document.addEventListener('slow', () => (window.said = offline.textContent))")
        phone.tap("form[id$=lanterns] .primary")
        assert "has not answered yet" in phone.page.evaluate("said")
        assert (phone.revision, phone.text("#offline")) == (0, "")
        phone.go_to("/")
        assert phone.page.locator(".rows li").count() == 1
