import json
import random
from pathlib import Path

import gistkey


def test_a_trained_model_is_written_and_used(cli):
    # These labellers always choose the thing in the last sentence, which no shipped style does.
    sentences = [part for each in gistkey.read("export.csv") for part in each.text.split(". ")]
    choose = random.Random(0)
    things = ["copper wire", "glass fibre", "steel frame", "cotton cloth", "oak timber"]
    with Path("labelled.jsonl").open("w") as lines:
        for _ in range(120):
            thing = choose.choice(things)
            text = ". ".join(choose.sample(sentences, 8)) + f". We also bought some {thing}."
            print(json.dumps({"text": text, "keywords": [thing]}), file=lines)
    result = cli("train labelled.jsonl -o model.npz --style author")
    assert "before (style author)" in result.stdout
    before, after = (
        json.loads(cli("evaluate labelled.jsonl --json", *choice).stdout)["F1@5"]
        for choice in (["--style", "author"], ["--method", "model.npz"])
    )
    assert after > before + 10


def test_too_few_documents_leave_an_earlier_model_alone(cli):
    Path("model.npz").write_text("earlier")
    assert "only 20" in cli("train export.csv -o model.npz", status=1).stderr
    assert Path("model.npz").read_text() == "earlier"
