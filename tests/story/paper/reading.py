"""A sheet, read back as a tree."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from game.story.paper.sheet import sheet_html


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        if tag not in ("meta", "br"):
            self.tree.start(tag, dict(attrs))

    def handle_endtag(self, tag):
        assert self.tree.end(tag).tag == tag

    def handle_data(self, data):
        self.tree.data(data)


def read(html):
    reader = _Reader()
    reader.feed(re.sub(r"<style>[^<]*</style>", "", html[html.index("<html") :]))
    return reader.tree.close()


def printed(battle, *parts):
    return read(sheet_html(battle, parts) if parts else sheet_html(battle))


def text(element):
    return " ".join(" ".join(element.itertext()).split())


def part(page, name):
    return page.find(f".//*[@id='{name}']")


def having(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def figures(words):
    return [float(each) for each in re.findall(r"-?\d*\.?\d+", words)]
