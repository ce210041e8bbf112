import pytest

from foundation.registry import Hook, Registry


def test_a_name_is_registered_once_and_a_missing_one_says_what_to_do():
    spells = Registry("spell", str.lower)
    spells.add("Light", "Sleep")
    with pytest.raises(ValueError, match="The spell “light” is registered twice"):
        spells.add("LIGHT")
    with pytest.raises(KeyError, match="Add it in its app's ready"):
        spells["web"]
    assert (dict(spells), spells.get("web")) == ({"light": "Light", "sleep": "Sleep"}, None)


def test_a_hook_calls_its_functions_in_the_order_in_which_they_were_added():
    def shout(heard):
        heard.append("shout")

    def echo(heard):
        heard.append("echo")

    hook, heard = Hook(), []
    hook.add(shout, echo)
    hook.run(heard)
    assert heard == ["shout", "echo"]
