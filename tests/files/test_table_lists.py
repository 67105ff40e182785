import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files.army_lists import read_army_list
from game.files.problems import FileError
from game.files.table_lists import list_text, read_event_table

ARMY = (("Warboss", 3), ("Boyz 1", 1), ("Boyz 2", 1), ("95th Rifles", 1))


@pytest.mark.parametrize(
    "text",
    [
        "Warboss Command 3\nBoyz\nBoyz\n95th Rifles",
        "\r\n\r\n  Warboss (Cmd 3)  \r\n\r\n  2x Boyz\r\n  95th\u00a0Rifles\r\n",
        "- Warboss, command: 3\r* 2 x Boyz\r• 95th Rifles",
        "1. Warboss [Command 3] (120 pts)\n2) Boyz x2 [90pts]\n(3) 95th Rifles - 1,250 points",
        "•\tWarboss (Command 3)\n•\t2× Boyz\n•\t95th Rifles",
        "1.\tWarboss (120) Cmd 3\n2.\tBoyz (x2): 90\n3.\t95th Rifles.......75\n\nTotal: 375 pts",
        "- [x] **Warboss** – Command 3\n- [ ] 2X Boyz\n- [ ] 95th Rifles — 75",
        "Unit\tQty\tPoints\tCommand\nWarboss\t1\t120\t3\nBoyz\t2\t8\t\n95th Rifles\t1\t75\t-\nTotal\t\t211\t",
        "Warboss\t120\t3\nBoyz\t90\t1\nBoyz\t90\t1\n95th Rifles\t75\t1\n\t375\t",
        "1\tWarboss\t3\n2\tBoyz\t1\n1\t95th Rifles\t1",
        "1\tWarboss\t3\n2\tBoyz\t1\n3\tBoyz\t1\n4\t95th Rifles\t1",
        "1x\tWarboss\tCommand 3\t120\n2x\tBoyz\t\t90\n1x\t95th Rifles\t\t75",
        '"Name";"Cmd"\n"Warboss";3,0\n"2x Boyz";1\n"95th Rifles";1\n;',
        'Name,Command\nWarboss,3\n"2x\tBoyz",1\n"95th\nRifles",1',
        "Warboss, 3\n2x Boyz, 1\n95th Rifles, 1",
        "| Unit | Command |\n|---|---|\n| Warboss | 3 |\n| 2x Boyz | 1 |\n| 95th Rifles | 1 |",
        "Leaders:\n  Warboss Cmd 3\nTroops:\n  2x Boyz\n  95th Rifles",
        "Leaders\n- Warboss Cmd 3\nTroops\n- 2x Boyz\n- 95th Rifles",
    ],
)
def test_a_list_gives_the_same_army_in_any_form(text):
    army = read_army_list(text)
    assert (army.units, army.title, army.gives_command) == (ARMY, "", True)


@pytest.mark.parametrize("title", ["# Orcs", "++ Orcs [500pts] ++", "Orcs (500 points)", "Orcs:"])
def test_a_title_names_the_army(title):
    army = read_army_list(f"{title}\n\n- Warboss Cmd 3 (120 pts)\n- 2x Boyz (90 pts)\n- 95th Rifles (75 pts)")
    assert (army.title, army.units, army.passed_over) == ("Orcs", ARMY, ())


UNITS = "Captain (95 points)\n  • Warlord\nScouts (70 points)\nDreadnought (210 points)"


@pytest.mark.parametrize(
    "text",
    [
        f"Strike Force (1000 points)\n\nCHARACTERS\n{UNITS}",
        f"Strike Force (1,000 Points)\nCHARACTERS\n{UNITS}",
        f"Strike Force (1000 points)\n\n{UNITS}",
        f"Strike Force - 375 pts\n{UNITS}",
        f"Strike Force [25 PL, 500pts]\n{UNITS}",
        "Strike Force (375 points)\n\nSpace Marines\nIncursion (1000 points)\nGladius Task Force\n\n"
        f"CHARACTERS\n\n{UNITS}\n\nExported with App Version: v1.2 (40)",
    ],
)
def test_a_title_with_the_armys_points_is_no_unit(text):
    army = read_army_list(text)
    assert (army.title, army.units) == ("Strike Force", (("Captain", 1), ("Scouts", 1), ("Dreadnought", 1)))
    assert not army.gives_command


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("cost", [200, 420, 500])
def test_a_costly_first_unit_is_no_title(cost, gap):
    army = read_army_list(gap.join([f"Dragon ({cost} pts)", "Archers (100 pts)", "Spears (100 pts)"]))
    assert (army.title, len(army.units)) == ("", 3)


def test_a_sheet_may_have_a_title():
    army = read_army_list("Orcs\t\nWarboss\t3\n2x Boyz\t1\n95th Rifles\t1")
    assert (army.title, army.units) == ("Orcs", ARMY)


def test_headings_and_wargear_are_passed_over_and_named():
    army = read_army_list(
        "CHARACTERS\n\nCaptain (80 points)\n  • 1x Pistol\n\nOTHERS\n\nScouts (70 points)\n• 5x Scout"
    )
    assert army.units == (("Captain", 1), ("Scouts", 1))
    assert army.passed_over == ("CHARACTERS", "Pistol", "OTHERS", "Scout")


def test_what_belongs_to_a_name_stays():
    names = [
        "Squad 2",
        "10 Spearmen",
        "T-34",
        "Command Squad",
        "88mm Flak",
        "Total War Band",
        "Smith, the Bold",
        "Τρίτων",
    ]
    names += ["2nd Bn (Guards)", "Xerxes", "7.5cm gun", "4x4 truck"]
    assert [name for name, _ in read_army_list("\n".join(names)).units] == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_editors_save_it(encoding, tmp_path):
    (path := tmp_path / "a.txt").write_text("• Légion\r\n", encoding=encoding)
    assert read_army_list(list_text(path)).units == (("Légion", 1),)


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_army_list, " \n---\n", "no text"),
        (read_army_list, "Troops:", "no unit"),
        (read_army_list, "Name,Command", "no unit"),
        (read_army_list, "Orc\n" * 25_001, "100 KB"),
        (read_army_list, "a" * 1001, "line 1: .* 1,000 characters"),
        (read_army_list, "999999999999x Orc", "limit is 400"),
        (read_army_list, "Orc\n\n" + "a" * 61, "line 3: .* 60 characters"),
        (read_army_list, "Orc\nBoss Command 21", "line 2: Command is 21, and the most is 20"),
        (read_army_list, "Name\tCommand\nOrc\thigh", 'line 2: the command is "high"'),
        (read_army_list, "Orc\n120 pts", "line 2: this unit has no name"),
        (read_event_table, "2 Rain\n3 Fog", "line 1: .* one die, so 1 must"),
        (read_event_table, "1 Rain\nFog\n2 Hail", "line 2: .* no number"),
        (read_event_table, "Rain\n" * 21, "limit is 20"),
        (read_event_table, "a" * 141, "140 characters"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_list_that_will_not_do_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Rain\nRain\n-1 to hit\n",
        "- Rain\r\n- Rain\r\n\r\n- -1 to hit",
        "D3\tEvent\n1–2\tRain\n3\t-1 to hit",
        "1. Rain\n2) Rain\n3: -1 to hit",
    ],
)
def test_an_event_table_has_a_row_for_each_face(text):
    assert read_event_table(text) == ("Rain", "Rain", "-1 to hit")


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*'\n\n\t\t,;|"-:(x#\0', "3", "12 ", "Orc", "Name", "Cmd ", "pts", "Total"])))
def test_any_text_gives_named_units_or_a_refusal(parts):
    try:
        units = read_army_list("".join(parts)).units
    except FileError as error:
        assert error.problems[0].cause
    else:
        assert units and all(
            name.strip() and name.isprintable() and 0 <= command <= 20 for name, command in units
        )
