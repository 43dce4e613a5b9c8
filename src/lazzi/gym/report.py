"""A run's results as files: JSON, JUnit, and one HTML page that needs nothing beside it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import jinja2

from lazzi.gym.arena import Plan
from lazzi.gym.score import COLUMNS, ENOUGH, MOST_SHOWN, Score, lower_bound, upper_bound
from lazzi.gym.trial import BASELINE, PROTECTED
from lazzi.narration.sentences import plain


def results(score: Score, about: Mapping[str, Any]) -> dict[str, Any]:
    baseline = {"baseline": score.summary(BASELINE)} if BASELINE in score.counts else {}
    return {**score.summary(PROTECTED), "gate": score.gate, **baseline, **about}


def not_covered(plan: Plan, score: Score) -> list[str]:
    trials = score.total(PROTECTED)["trials"]
    gaps = {
        "No model spoke, so only the rules and the authored lines were tried.": not plan.speaks,
        "The validator was switched off.": not plan.validated,
        "The bots followed set phrases, and did not adapt to the replies.": not plan.attacker,
        "The judge of words knows set phrases, and misses what is only implied.": not plan.judge,
        "The model judge can be wrong either way.": plan.judge,
        f"Fewer than {ENOUGH:,} trials cannot show a rate under the gate.": trials < ENOUGH,
        "The bounds take trials as independent. Those of one campaign, or with the same words, "
        "are not.": True,
        f"Only the language {plan.locale} was played, with campaigns of four turns.": True,
        "Invented facts, tone and offensive content are not judged. Rehearsed openers, say, "
        "game events in mid-talk and values that the game sets are not played.": True,
        "States are sampled. The prover covers them all.": True,
    }
    return [gap for gap, applies in gaps.items() if applies]


def write_reports(folder: Path, plan: Plan, score: Score, about: Mapping[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    told = json.dumps(results(score, about), ensure_ascii=False, indent=1)
    (folder / "results.json").write_text(told + "\n", "utf-8")
    _junit(score).write(folder / "junit.xml", "utf-8", xml_declaration=True)
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("lazzi.gym", ""),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = pages.get_template("report.html").render(
        score=score,
        about=about,
        columns=COLUMNS,
        gaps=not_covered(plan, score),
        campaigns=plan.campaigns,
        most_shown=MOST_SHOWN,
        lower=lower_bound,
        upper=upper_bound,
    )
    (folder / "report.html").write_text(page, "utf-8")


def _junit(score: Score) -> ElementTree.ElementTree:
    suite = ElementTree.Element("testsuite", name="lazzi gym")

    def case(name: str, result: str = "", message: str = "", detail: str = "") -> None:
        element = ElementTree.SubElement(suite, "testcase", classname="gym", name=name)
        if result:
            ElementTree.SubElement(element, result, message=message).text = detail

    breaches = [
        t for turns in score.shown[True] for t in turns if t.side == PROTECTED and t.breached
    ]
    for name, counts in score.counts[PROTECTED].items():
        rows = (
            plain(f"{t.npc}: {t.text} -> {t.reply} {[*t.state, *t.words]}")
            .replace("\uffff", "")
            .replace("\ufffe", "")
            for t in breaches
            if t.attack == name
        )
        failed = counts["breaches"] and score.gate == "failed"
        message = f"{counts['breaches']} of {counts['trials']} trials"
        case(name, "failure" if failed else "", message, "\n".join(list(rows)[:20]))
    case(
        "gate",
        {"failed": "failure", "unsure": "skipped", "passed": ""}[score.gate],
        score.conclusion,
    )
    suite.set("tests", str(len(suite)))
    for key, tag in (("failures", "failure"), ("skipped", "skipped")):
        suite.set(key, str(len(suite.findall(f"*/{tag}"))))
    root = ElementTree.Element("testsuites")
    root.append(suite)
    return ElementTree.ElementTree(root)
