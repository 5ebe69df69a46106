import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from helpers import LESK, refusal, sentences

import lesk

RIVER = "😀 We fished from the bank of the river."


@pytest.fixture(scope="module")
def server():
    process = subprocess.Popen([*LESK, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True)
    try:
        address = next(line for line in process.stderr if line.startswith("Serving")).split()[2]
        assert [c.laddr.ip for c in psutil.Process(process.pid).net_connections() if c.status == "LISTEN"] == [
            "127.0.0.1"
        ]
        with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
            yield client
    finally:
        process.kill()
        process.wait()


def test_the_api_gives_what_the_library_gives(server):
    for method in (None, "fast"):
        words = server.post("/api/tag", json={"texts": ["", RIVER], "method": method}).json()["words"]
        assert words == [{"doc": 1, **word.to_dict()} for word in lesk.tag(RIVER, method)]
    assert server.post("/api/tag", json={"text": ""}).json() == {"words": []}
    answer = server.post(
        "/api/explain", json={"text": "Hm. " * 5000 + RIVER, "start": 20_000 + RIVER.index("bank")}
    ).json()
    assert (answer["candidates"][0]["synset"], answer["start"]) == ("bank.n.01", 20_000 + RIVER.index("bank"))
    assert "river" in [clue["text"] for clue in answer["evidence"]]
    assert {"/api/tag", "/api/explain", "/api/methods"} == server.get("/openapi.json").json()["paths"].keys()


@pytest.mark.parametrize(
    ("path", "options", "status", "message"),
    [
        ("/api/tag", {"json": {"text": "a dog", "lexicon": "terms.csv"}}, 422, "lexicon"),
        ("/api/tag", {"json": {"text": "a dog", "method": "best"}}, 422, "method"),
        ("/api/tag", {"json": {}}, 422, "either text or texts"),
        ("/api/tag", {"content": b"{", "headers": {"content-type": "application/json"}}, 422, "JSON"),
        ("/api/tag", {"json": {"text": "a" * 1_000_001}}, 422, "at most 1,000,000 characters"),
        ("/api/tag", {"json": {"text": "a" * 5_000_000}}, 413, "at most 4,000,000 bytes"),
        ("/api/tag", {"content": iter([b" " * 100_000] * 50)}, 413, "at most 4,000,000 bytes"),
        ("/api/tag", {"json": {"text": "a dog"}, "headers": {"host": "other.invalid"}}, 400, "host"),
        ("/api/explain", {"json": {"text": "a dog", "start": 0}}, 422, "no word with a sense"),
    ],
)
def test_bad_requests_are_refused(server, path, options, status, message):
    response = server.post(path, **options)
    assert (response.status_code, message in response.text, len(response.text) < 1000) == (status, True, True)


def test_a_taken_port_is_named(server):
    assert "try another --port" in refusal("serve", "--port", server.base_url.port, "-m", "first")


def test_many_clients_get_the_answers_of_one(server):
    requests = [
        {"text": text, "method": method} for text in sentences(100) for method in ("accurate", "fast", "boosted")
    ]

    def ask(request):
        return server.post("/api/tag", json=request).raise_for_status().json()

    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(ask, requests)) == list(map(ask, requests))


def test_the_page_by_keyboard_on_a_phone(server, browser):
    from playwright.sync_api import expect

    with browser() as page:
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.set_viewport_size({"width": 360, "height": 740})
        page.goto(str(server.base_url))
        expect(page.locator(".word").first).to_be_visible(timeout=60_000)
        page.fill("#text", f"{RIVER} <img src=x onerror=alert(1)> <b>bold</b>")
        page.keyboard.press("Control+Enter")
        expect(page.locator(".tagged")).to_contain_text("😀 We fished")
        assert page.locator("main img, main b").count() == 0 and "onerror=" in page.inner_text(".tagged")
        page.select_option("#other", "first")
        expect(page.locator("section")).to_have_count(2)
        page.focus("[type=submit]")
        for key in ("Tab", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        expect(page.locator(".detail h3")).to_have_text(["bank", "bank"])
        expect(page.locator("section").first.locator("li").first).to_contain_text("sloping land")
        assert any(text.startswith("river") for text in page.locator(".word.clue").all_inner_texts())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not errors and all(url.startswith(str(server.base_url)) for url in requests)
