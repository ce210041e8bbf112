from play.models import Prop


def fresh(prop):
    return Prop.objects.get(pk=prop.pk)


def act(seat, prop, character, move, subject="", **data):
    return seat.post("prop_move", prop.uid, character.uid, move, subject=subject, **data)
