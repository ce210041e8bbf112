import re

import pytest
from django.template import Engine
from django.urls import set_script_prefix
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.core.members import Member
from foundation.web import drawings
from foundation.web.drawings import draw, draw_each

TEMPLATES = {
    "list": '<ul id="list"><h2>{{ title }}</h2>{{ items }}</ul>',
    "item": '<li id="item-{{ item.0 }}">{{ item.1 }}</li>',
    "plain": "<b>{{ item }}</b>",
    "link": "{% url 'healthz' %}",
}


@pytest.fixture(autouse=True)
def templates(monkeypatch):
    monkeypatch.setattr(drawings, "_template", lambda name: Engine().from_string(TEMPLATES[name]))


def listed(title="Order", **items):
    return draw("list", title=title, items=draw_each("item", "item", items.items()))


def test_an_unchanged_tree_sends_nothing():
    assert list(listed(a="1", b="2").changes_since(listed(a="1", b="2"))) == []


def test_a_changed_part_is_sent_alone():
    assert list(listed(a="1", b="3").changes_since(listed(a="1", b="2"))) == ['<li id="item-b">3</li>']


def test_a_new_part_is_sent_among_the_empty_shells_of_the_others():
    assert list(listed(c="3", a="1").changes_since(listed(a="1"))) == [
        '<ul id="list"><h2>Order</h2><li id="item-c">3</li><li id="item-a" data-same></li></ul>'
    ]


def test_a_part_without_an_id_is_sent_in_its_parent():
    old, new = (draw("list", title="", items=[draw("plain", item=each)]) for each in "ab")
    assert list(new.changes_since(old)) == ['<ul id="list"><h2></h2><b>b</b></ul>']


def test_values_that_do_not_show_do_not_change_the_digest():
    assert draw("plain", item="a", secret=1).digest == draw("plain", item="a", secret=2).digest


def test_text_cannot_pass_for_a_hole():
    assert str(listed("<hole items>", a="1")).count("item-a") == 1


def test_a_row_is_refused_since_its_changes_would_go_unseen():
    with pytest.raises(AssertionError, match="stays equal"):
        draw("plain", item=Member(pk=1))


def test_addresses_are_not_shared_between_views():
    own = str(draw("link"))
    set_script_prefix("/as/abc/")
    try:
        assert (own, str(draw("link"))) == ("/healthz", "/as/abc/healthz")
    finally:
        set_script_prefix("/")


LISTS = st.tuples(st.sampled_from("xy"), st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("12"))).map(dict))


@settings(derandomize=True, max_examples=200)
@given(LISTS, LISTS)
def test_the_changes_turn_the_old_markup_into_the_new(before, after):
    old, new = (listed(title, **items) for title, items in (before, after))
    page = str(old)

    def element(tag, name):
        return re.search(f'<{tag} id="{name}">.*?</{tag}>', page)[0]

    for part in new.changes_since(old):
        whole = re.sub(r'<(\w+) id="([^"]+)" data-same></\w+>', lambda shell: element(*shell.groups()), part)
        page = page.replace(element(*re.match(r'<(\w+) id="([^"]+)"', part).groups()), whole)
    assert page == str(new)
