"""Keyword maps: their terms, their cost, the page, and the server under load.

    python -m benchmarks.maps CORPORA [--only terms speed memory page server]

"terms" maps each field from its text alone, and looks for the authors' commonest keywords.
"page" needs Playwright, and chromium on the PATH.
"""

import re
import shutil
import statistics
import tempfile
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import gistkey
from benchmarks.tools import (
    ABSTRACT,
    GISTKEY,
    abstracts,
    corpus,
    figure,
    parser,
    print_table,
    run,
    seconds,
    serving,
    write_jsonl,
)
from gistkey.evaluation.matching import normal_form

_FRAMES = """async (keys) => {
  const network = document.getElementById("network");
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  for (const key of keys) {
    await frame();
    const began = performance.now();
    network.dispatchEvent(new KeyboardEvent("keydown", { key }));
    await frame();
    await frame();
    times.push(performance.now() - began);
  }
  return times;
}"""
_COUNT_FRAMES = """() => {
  window.stamps = [];
  const note = (time) => (stamps.push(time), requestAnimationFrame(note));
  requestAnimationFrame(note);
}"""


def dated(documents):
    """The corpora have no years. These make the map do all its work."""
    return [replace(each, year=2000 + number % 25) for number, each in enumerate(documents)]


def clashes(labels):
    """Count the labels that differ from another only by case, a plural or a hyphen."""
    plain = (re.sub(r"[\s\-‐–]", "", label.lower()) for label in labels)
    counts = Counter(re.sub(r"ies$", "y", text).removesuffix("s") for text in plain)
    return counts.total() - len(counts)


def terms(corpora, _):
    rows = []
    fields = sorted(path.name.split(".")[0] for path in corpora.glob("train/authors-*"))
    for name in [*(f"train/{field}" for field in fields), "test/ieee-vis"]:
        documents = corpus(corpora, name)[:15_000]
        found = gistkey.keyword_map(replace(each, keywords=()) for each in documents)
        keywords = Counter(
            form for each in documents for form in dict.fromkeys(map(normal_form, each.keywords))
        )
        commonest, top = [form for form, _ in keywords.most_common(50)], found.terms[:200]
        labels = {normal_form(term.label) for term in top}
        spellings = [(term.label, *term.variants) for term in top]
        # The pairs stand for keywords such as "brain-computer interface (BCI)".
        written = {
            normal_form(f"{one} {other}")
            for own in spellings
            for one in own
            for other in ("", *filter(str.isupper, own))
        }
        shares = [f"{2 * sum(form in held for form in commonest)}%" for held in (labels, written)]
        doubles = clashes(term.label for term in found.terms)
        rows.append([name, f"{len(documents):,}", len(found.themes), *shares, doubles])
    print_table(["Field", "Documents", "Themes", "As label", "In any spelling", "Doubles"], rows)


def speed(corpora, scratch):
    documents = dated(abstracts(corpora, 10_000))
    source, page = write_jsonl(scratch / "in.jsonl", documents), scratch / "map.html"
    gistkey.keyword_map(documents[:500])
    extractor, options = gistkey.Extractor(), [source, "--jobs", 1, "-o"]
    pairs = {
        "Python": (
            lambda: deque(extractor.extract_many(documents), 0),
            lambda: gistkey.keyword_map(documents).save(page),
        ),
        "Command line, with start-up": (
            lambda: run(*GISTKEY, "extract", *options, scratch / "out.jsonl"),
            lambda: run(*GISTKEY, "map", *options, page),
        ),
    }
    rows = []
    for name, works in pairs.items():
        rounds = [list(map(seconds, works)) for _ in range(3)]
        extraction, mapping = map(min, zip(*rounds, strict=True))
        rows.append([name, f"{extraction:.2f}", f"{mapping:.2f}", f"{mapping / extraction:.2f}"])
    print_table(["10,000 abstracts, one core", "Extraction, s", "Map, s", "Ratio"], rows)


def memory(corpora, scratch):
    source, page = (
        write_jsonl(scratch / "in.jsonl", abstracts(corpora, 100_000)),
        scratch / "m.html",
    )
    done = run(*GISTKEY, "map", source, "--jobs", 1, "--terms", "both", "-o", page)
    row = [figure(done.seconds), figure(done.megabytes), figure(page.stat().st_size / 1e6)]
    print_table(["Abstracts", "Seconds", "Peak memory, MB", "Page, MB"], [["100,000", *row]])


def page(corpora, scratch):
    from playwright.sync_api import sync_playwright

    path, documents = scratch / "map.html", dated(corpus(corpora, "train/authors-biomed"))
    gistkey.keyword_map(documents, max_terms=1000).save(path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1440, "height": 860})
        drawn = "#network[aria-busy=false]"
        load = seconds(lambda: (tab.goto(path.as_uri()), tab.wait_for_selector(drawn)))
        redraw = statistics.median(tab.evaluate(_FRAMES, list("++--" * 5)))
        tab.mouse.move(400, 400)
        tab.mouse.down()
        tab.evaluate(_COUNT_FRAMES)
        tab.mouse.move(700, 500, steps=60)
        stamps = tab.evaluate("stamps")
    rate = 1000 * (len(stamps) - 1) / (stamps[-1] - stamps[0])
    header = ["Terms", "Load, s", "Zoom step, ms", "Frames a second while dragging"]
    print_table(header, [["1,000", figure(load), figure(redraw), figure(rate)]])


def server(corpora, scratch):
    import httpx

    body = write_jsonl(scratch / "in.jsonl", abstracts(corpora, 50_000)).read_bytes()
    text = {"text": ABSTRACT.read_text("utf-8")}
    with serving() as address:
        client = httpx.Client(base_url=address, timeout=120, trust_env=False)

        def wait():
            return 1000 * seconds(lambda: client.post("api/extract", json=text).json())

        def upload():
            job = client.post("api/jobs?name=in.jsonl", content=body).json()
            while client.get(f"api/jobs/{job['id']}").json()["state"] not in ("done", "failed"):
                time.sleep(0.2)

        waits = {"Idle": [wait() for _ in range(200)]}
        busy = waits[f"During a job of {len(body) / 1e6:.0f} MB"] = []
        with ThreadPoolExecutor(1) as thread:
            job = thread.submit(upload)
            while not job.done():
                busy.append(wait())
                time.sleep(0.05)
            job.result()
    rows = [[name, figure(statistics.median(ms)), figure(max(ms))] for name, ms in waits.items()]
    print_table(["One abstract over HTTP", "Median, ms", "Slowest, ms"], rows)


PARTS = {part.__name__: part for part in (terms, speed, memory, page, server)}

if __name__ == "__main__":
    arguments = parser(__doc__, PARTS).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in arguments.only:
            PARTS[part](arguments.corpora.resolve(), Path(folder))
