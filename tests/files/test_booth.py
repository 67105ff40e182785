import os

import pytest
from PIL import Image

from game.cli.file_kinds import examine
from game.data import MAPS
from game.files.booth import full_link, load_booth, read_booth, save_booth
from game.files.problems import FileError


@pytest.fixture
def write(tmp_path):
    def write(text):
        (path := tmp_path / "booth.toml").write_text(text, encoding="utf-8")
        return path

    return write


def test_paths_are_taken_from_the_booths_folder_however_they_are_written(write, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "ours.toml").write_bytes((MAPS / "first-blood.toml").read_bytes())
    picture = Image.new("RGBA", (50, 50))
    picture.paste("red", (10, 10, 40, 30))
    picture.save(tmp_path / "logo.png")
    plan = load_booth(
        write(
            """Title = "Club"
            scenarios = ["Narrows", 'maps\\ours.toml']
            sequencers = "Command"
            logo = "logo.png"
            visitor_scenario = "maps/ours.toml"
            """
        )
    )
    assert [battle.id for battle in (*plan.battles, plan.visitor_battle)] == ["narrows", "ours", "ours"]
    assert (plan.title, plan.sequencers, plan.logo.size) == ("Club", ("command",), (30, 20))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('scenarios = ["narows"]', 'Did you mean "narrows"'),
        ('sequencers = ["bga"]', 'Did you mean "bag"'),
        ("sequencers = []", "must not be empty"),
        ('logo = "booth.toml"', "not a whole PNG"),
        ('logo = "gone.png"', "no such file"),
        (f'logo = "{"x" * 400}"', "no such file" if os.name == "nt" else "cannot be read"),
        (r'logo = "pics\new.png"', "write / for \\"),
        ('link = "see our site"', "has a space"),
        (f'link = "{"x" * 121}"', "the limit is 120"),
        ('lnk = "a.org"', 'Did you mean "link"'),
        ("format = 2", "newer format"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, line, words):
    with pytest.raises(FileError) as raised:
        load_booth(write(f'title = "Club"\n{line}\n'))
    assert words in str(raised.value) and "line 2" in str(raised.value)


def test_a_huge_picture_is_refused_before_it_is_decoded(write, tmp_path):
    Image.new("1", (6001, 2)).save(tmp_path / "logo.png")
    with pytest.raises(FileError, match="6,000 pixels"):
        load_booth(write('logo = "logo.png"'))


def test_check_knows_a_booth_and_warns_of_a_battle_too_large_to_follow(write):
    report = examine(str(write('title = "Club"\nscenarios = ["grand-battle", "narrows"]')))
    assert report.description == "Club, a booth of 2 scenarios"
    assert len(report.warnings) == 1 and "The Grand Battle" in report.warnings[0]


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("a.org", "https://a.org"),
        ("a:8080/b", "https://a:8080/b"),
        ("mailto:a@b.org",) * 2,
        ("HTTP://a.org",) * 2,
    ],
)
def test_a_link_gets_a_scheme(typed, link):
    assert full_link(typed) == link


def test_saving_keeps_comments_and_spelling(write):
    path = write('# for March\nTitle = "Club"  # short\n')
    save_booth(read_booth(path).model_copy(update={"title": "Guild", "link": "a.org"}), path)
    assert path.read_text() == '# for March\nTitle = "Guild"  # short\nlink = "a.org"\n'


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_booth_that_is_a_link_is_saved_where_it_leads(write, tmp_path):
    shared, link = write('title = "Club"'), tmp_path / "mine.toml"
    link.symlink_to(shared)
    save_booth(read_booth(link).model_copy(update={"title": "Fair"}), link)
    assert link.is_symlink() and read_booth(shared).title == "Fair"
