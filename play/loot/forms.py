from collections.abc import Sequence
from typing import Any

from django import forms

from foundation.ids import random_id
from play.loot.actions.trading import NOBODY
from play.loot.holders import Holder, Holders
from rules.money import Currency
from rules.refusal import Refusal
from rules.sheets import Item
from rules.text.words import unaccented
from rules.wares import MOST_AT_ONCE, Ware

LARGEST_SUM = 10**12
MOST_OF_AN_ITEM = 1_000_000


class MoneyField(forms.CharField):
    def __init__(self, currency: Currency, *, least: int = 1, initial: int | None = None, **options: Any) -> None:
        shown = None if initial is None else currency.show(initial)
        super().__init__(initial=shown, widget=forms.TextInput({"autocomplete": "off"}), max_length=60, **options)
        self.currency, self.least = currency, least

    def clean(self, value: Any) -> int | None:
        if not (typed := super().clean(value)):
            return None
        try:
            amount = self.currency.read(typed)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        if amount < self.least:
            raise forms.ValidationError(f"Write at least {self.currency.show(self.least)}.")
        if amount > LARGEST_SUM:
            raise forms.ValidationError(f"Write at most {self.currency.show(LARGEST_SUM)}.")
        return amount


def _count(most: int, label: str = "How many", **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=most, initial=1, **options)


def _reason() -> forms.CharField:
    return forms.CharField(label="What for (optional)", max_length=120, required=False)


def _receiver(choices: Sequence[tuple[str, str]], initial: str, label: str = "To") -> forms.ChoiceField:
    wrong = "Choose who gets it."
    errors = {"required": wrong, "invalid_choice": wrong}
    return forms.ChoiceField(label=label, choices=choices, initial=initial, error_messages=errors)


def _named(holders: Sequence[Holder]) -> list[tuple[str, str]]:
    return [(each.uid, each.title if each.known else f"{each.name} (NPC)") for each in holders]


def _taker(holders: Holders, source: Holder | None) -> str:
    """The default receiver: whomever the member most likely means."""
    taking = source is None or source.is_stash or not source.mine
    own = [each.uid for each in holders.party if each.mine and taking and not holders.member.is_gm]
    return own[0] if own else next((each.uid for each in holders.targets(source)), NOBODY)


class MoveForm(forms.Form):
    def __init__(self, holders: Holders, source: Holder, data: Any = None, *, item: bool, alone: bool = False) -> None:
        """For some of an item, or else for money. An item that is `alone` needs no counting."""
        super().__init__(data)
        if not item:
            self.fields["amount"] = MoneyField(holders.currency, label="How much")
            self.fields["amount"].widget.attrs["autofocus"] = True
        else:
            self.fields["count"] = _count(MOST_OF_AN_ITEM, required=False)
            if alone:
                self.fields["count"].widget = forms.HiddenInput()
        away = [(NOBODY, "Nobody: it is thrown away" if item else "Nobody: it is spent")] if source.mine else []
        self.fields["to"] = _receiver([*_named(holders.targets(source)), *away], _taker(holders, source))
        self.fields["reason"] = _reason()


class StripForm(forms.Form):
    def __init__(self, holders: Holders, data: Any = None) -> None:
        super().__init__(data)
        self.fields["to"] = _receiver(_named(holders.targets(None)), holders.stash.uid)


class SplitForm(forms.Form):
    def __init__(self, holders: Holders, data: Any = None) -> None:
        super().__init__(data)
        party = _named(holders.party)
        self.fields["amount"] = MoneyField(holders.currency, label="How much", initial=holders.stash.sheet.money)
        self.fields["among"] = forms.MultipleChoiceField(
            choices=party,
            initial=[uid for uid, _ in party],
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Choose who gets a share.",
                "invalid_choice": "One of those is no longer in the party. Close this and try again.",
            },
        )


class AwardForm(forms.Form):
    def __init__(self, holders: Holders, data: Any = None) -> None:
        super().__init__(data)
        self.stock = {unaccented(entry.name): entry for entry in holders.stock}
        self.fields.update(
            to=_receiver(_named(holders.targets(None)), holders.stash.uid),
            amount=MoneyField(holders.currency, label="Money", least=0, required=False),
            name=forms.CharField(
                label="Item",
                help_text="Pick one of the game’s, or write your own.",
                max_length=120,
                required=False,
                widget=forms.TextInput({"list": "award-stock", "autocomplete": "off"}),
            ),
            count=_count(MOST_AT_ONCE, required=False),
            note=forms.CharField(label="Note on the item (optional)", max_length=300, required=False),
            reason=_reason(),
        )

    def item(self) -> Item | None:
        """A name that matches one of the game's items gets that item, so that an awarded rifle can be fired."""
        if not (name := self.cleaned_data["name"]):
            return None
        item = self.stock.get(unaccented(name)) or Item(id=random_id(), name=name)
        return item.model_copy(update={"note": self.cleaned_data["note"] or item.note})


class BuyForm(forms.Form):
    def __init__(self, holders: Holders, ware: Ware, buyer: str = "", data: Any = None) -> None:
        super().__init__(data)
        show, buyers = holders.currency.show, list(holders.spenders)
        if (named := holders.everyone.get(buyer)) and named.mine and named not in buyers:
            buyers.insert(0, named)
        choices = [(uid, f"{name}: {show(holders.find(uid).sheet.money)}") for uid, name in _named(buyers)]
        self.fields["buyer"] = _receiver(choices, buyer, "For")
        self.fields["count"] = _count(MOST_AT_ONCE, f"How many {ware.per}s" if ware.per else "How many")
        if ware.and_up:
            self.fields["price"] = MoneyField(
                holders.currency,
                label=f"Price a {ware.per}" if ware.per else "Price of each",
                help_text=f"{show(ware.price)} buys the plainest. Pay more for better.",
                least=ware.price,
                initial=ware.price,
                required=False,
            )


class SellForm(forms.Form):
    def __init__(self, holders: Holders, data: Any = None) -> None:
        super().__init__(data)
        self.fields["count"] = _count(MOST_OF_AN_ITEM)
        if holders.member.is_gm:
            self.fields["price"] = MoneyField(
                holders.currency, label="Or name a price for the lot", least=0, required=False
            )


class ResaleForm(forms.Form):
    percent = forms.IntegerField(min_value=0, max_value=100)
