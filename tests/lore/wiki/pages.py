"""Writing and reading pages as people do: through their forms."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from lore.wiki.actions import editing
from lore.wiki.actions.editing import Sharing
from lore.wiki.content import Content
from tests.support.table import Seated


def make_page(author, title="Dock Nine", text="", audience="everyone", readers=(), locked=False, **content):
    sharing = Sharing(audience, [each.uid for each in readers], locked)
    return editing.create(author, Content(title, text, **content), sharing)


def a_picture_file():
    drawn = BytesIO()
    Image.new("RGB", (240, 160), "teal").save(drawn, "PNG")
    return SimpleUploadedFile("letter.png", drawn.getvalue())


class Editing:
    """The editor, left open."""

    def __init__(self, member, page):
        self.seat, self.page = Seated(member), page
        self.response = self.seat.get("wiki_edit", page.uid)

    @property
    def fields(self):
        return {field.name: field.value() for field in self.response.context["form"]}

    def save(self, **changes):
        self.response = self.seat.post("wiki_edit", self.page.uid, **self.fields | changes)
        self.page.refresh_from_db()
        return self.response

    def open_them(self, **changes):
        """Saves, and agrees to open the words that it is asked about."""
        return self.save(**changes, consent=self.asked(**changes).consent)

    def asked(self, **changes):
        editor = self.response
        asking, self.response = self.save(**changes), editor
        assert asking.status_code == 409
        return asking.context["opening"]

    def replace(self, old, new):
        assert old in self.fields["text"]
        return self.save(text=self.fields["text"].replace(old, new))


def read(member, page):
    """The markup of the page's text."""
    return Seated(member).get("wiki_page", page.uid).context["body"]


def everything_read(member, page):
    """All that the page, its editor and its history give a member."""
    seat = Seated(member)
    responses = [seat.get(name, page.uid) for name in ("wiki_page", "wiki_edit", "wiki_history")]
    for uid in page.revisions.values_list("uid", flat=True):
        responses += [seat.get("wiki_revision", page.uid, uid), seat.get("wiki_revision", page.uid, uid, since="")]
    return "".join(each.text for each in responses)
