#!/usr/bin/env python3
"""Measures the cases in headless Chromium, and writes what the tests expect."""

import argparse
import json
import shutil
import tempfile
import tomllib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from playwright.sync_api import Browser, sync_playwright

FOLDER = Path(__file__).resolve().parent

SAMPLE = """async ({time, properties, hits}) => {
    document.body.getBoundingClientRect();
    await document.fonts.ready;
    window.animations ??= document.getAnimations();
    for (const animation of animations) {
        animation.pause();
        animation.currentTime = getComputedStyle(animation.effect.target).animationPlayState == "paused" ? 0 : time;
    }
    const measure = element => {
        const {x, y, width, height} = element.getBoundingClientRect();
        const style = getComputedStyle(element);
        const values = properties.map(name => [name, style.getPropertyValue(name)]);
        return [element.id, {rect: [x, y, width, height].map(n => +n.toFixed(3)), ...Object.fromEntries(values)}];
    };
    return {
        elements: Object.fromEntries([...document.querySelectorAll("[id]")].map(measure)),
        hits: hits.map(([x, y]) => document.elementFromPoint(x, y).id),
    };
}"""


def to_html(case: dict[str, Any]) -> str:
    body = ElementTree.fromstring(f"<body>{case['elements']}</body>")
    for element in body.iter():
        element.text, element.tail = element.attrib.pop("text", None), None
        if "name" in element.attrib:
            element.set("id", element.attrib.pop("name"))
    return (
        f'<!doctype html><meta charset="utf-8"><base href="{FOLDER.as_uri()}/">'
        f'<link rel="stylesheet" href="defaults.css"><style>{case.get("sheet", "")}</style>'
        + ElementTree.tostring(body, encoding="unicode", method="html")
    )


def measure(browser: Browser, case: dict[str, Any], pictures: list[Path]) -> list[Any]:
    width, height = case.get("size", [400, 300])
    page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=case.get("scale", 1))
    with page, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "case.html")
        file.write_text(to_html(case), encoding="utf-8")
        # Or a short animation would be over before the first sample.
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
        page.goto(file.as_uri())
        asked = {"properties": case.get("properties", []), "hits": case.get("hits", [])}
        samples = [page.evaluate(SAMPLE, {"time": time, **asked}) for time in case.get("times", [0])]
        for picture in pictures:
            page.screenshot(path=picture)
        return samples


def to_json(version: str, cases: dict[str, list[Any]]) -> str:
    """One sample a line, so that a change shows in a diff."""
    lists = (f"{json.dumps(name)}: [\n" + ",\n".join(map(json.dumps, samples)) + "]" for name, samples in cases.items())
    return f'{{"chromium": "{version}", "cases": {{\n' + ",\n".join(lists) + "\n}}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", default=sorted(file.stem for file in FOLDER.glob("cases/*.toml")))
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each case")
    arguments = parser.parse_args()

    with sync_playwright() as playwright:
        flags = ["--allow-file-access-from-files", "--font-render-hinting=none", "--disable-lcd-text"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for topic in arguments.topics:
            cases = tomllib.loads((FOLDER / "cases" / f"{topic}.toml").read_text(encoding="utf-8"))
            measured = {}
            for name, case in cases.items():
                folders = [arguments.pictures, FOLDER / "expected" if "pixels" in case else None]
                pictures = [folder / f"{topic}-{name}.chromium.png" for folder in folders if folder]
                measured[name] = measure(browser, case, pictures)
            (FOLDER / "expected" / f"{topic}.json").write_text(to_json(browser.version, measured), encoding="utf-8")


if __name__ == "__main__":
    main()
