from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.expressions import RawSQL
from django.urls import reverse
from django.utils import timezone

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from foundation.db.restorable import purge_line
from foundation.ids import IdField
from lore.wiki.passages import EVERYONE, Parted
from lore.wiki.references import LONGEST_KEY
from lore.wiki.statuses import PageStatus

LONGEST_TITLE = 120
LONGEST_TEXT = 1_000_000


class PageKind(models.TextChoices):
    PERSON = "person"
    PLACE = "place"
    FACTION = "faction"
    ITEM = "item"
    QUEST = "quest"
    JOURNAL = "journal"
    OTHER = "other"

    @property
    def icon(self) -> str:
        icons = {"person": "user", "place": "map", "faction": "shield", "item": "backpack", "quest": "flag"}
        return "pencil" if self is PageKind.JOURNAL else icons.get(self, "book")

    @property
    def plural(self) -> str:
        return {"person": "People", "other": "Other"}.get(self, f"{self.label}s")


class Readership(models.TextChoices):
    GM = "gm", "GM only"
    CHOSEN = "chosen", "Chosen players"  # and the GMs
    EVERYONE = "everyone", "Everyone"
    PRIVATE = "private", "Only me"  # its author, and not even a GM


class Writing(CampaignRow):
    """The content of a page or a revision. `text` has no secret passages; `reading.text_for` also masks links."""

    title = models.CharField(max_length=LONGEST_TITLE)
    kind = models.CharField(max_length=10, choices=PageKind, default=PageKind.OTHER)
    done = models.BooleanField(default=False)  # of a quest
    text = models.TextField(blank=True)
    passages = models.JSONField(default=list)  # the secret ones, each with its place in the text
    tags = models.JSONField(default=list)
    aliases = models.JSONField(default=list)
    secret_tags = models.JSONField(default=list)  # these two are for GMs alone, as the passages are
    secret_aliases = models.JSONField(default=list)
    audience = models.CharField(max_length=10, choices=Readership, default=Readership.GM)
    author = models.ForeignKey(Member, null=True, on_delete=models.RESTRICT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta(CampaignRow.Meta):
        abstract = True

    @property
    def parted(self) -> Parted:
        return Parted.stored(self.text, self.passages)

    @property
    def has_secrets(self) -> bool:
        return bool(self.passages or self.secret_tags or self.secret_aliases)


def may_read(member: Member, field: str = "") -> Q:
    """The pages that are open to a member, deleted or not. With `field`, the rows that point to one by that field."""
    page = f"{field}__" if field else ""
    audience = f"{page}audience"
    if member.is_gm:
        shared = Q((f"{audience}__in", [each for each in Readership.values if each != Readership.PRIVATE]))
    else:
        # Plain SQL, since the ORM takes longer to word this one subquery than the rest of the rule.
        chosen = RawSQL(f"SELECT page_id FROM {PageReader._meta.db_table} WHERE member_id = %s", [member.pk])
        shared = Q((audience, Readership.EVERYONE)) | Q((audience, Readership.CHOSEN), (f"{field or 'pk'}__in", chosen))
    own = Q() if member.watched_by else Q((audience, Readership.PRIVATE), (f"{page}author", member))
    return Q(shared | own, (f"{page}staged_by", ""))


def has_been_told(member: Member) -> Q:
    """Of the rows that index a page's secret passages, those that stand in one revealed to the member."""
    return Q(revealed_to__contains=f" {EVERYONE} ") | Q(revealed_to__contains=f" {member.uid} ")


class PageQuerySet(models.QuerySet["Page"]):
    def visible_to(self, member: Member) -> Self:
        return self.open_to(member).filter(deleted_at=None)

    def open_to(self, member: Member) -> Self:
        """Deleted ones too."""
        return self.filter(may_read(member), campaign=member.campaign_id)

    def restorable_by(self, member: Member) -> Self:
        lately = Q(deleted_at__gt=purge_line())
        return self.open_to(member).filter(lately | Q(spared=True) if member.is_gm else lately & Q(author=member))

    def past_saving(self) -> Self:
        long_ago = purge_line()
        stranded = ~Q(staged_by="") & Q(created_at__lte=long_ago)  # left by an import that never finished
        return self.filter(Q(deleted_at__lte=long_ago, spared=False) | stranded)

    def open_quests(self) -> Self:
        return self.filter(kind=PageKind.QUEST, done=False).order_by("sort_key", "uid")

    def changed_since(self, member: Member, moment: datetime) -> Self:
        """Changed in a way that this member can see, or newly shared with them. The latest come first."""
        if member.is_gm:
            return self.filter(gm_changed_at__gt=moment).order_by("-gm_changed_at")
        shared = Exists(PageReader.objects.filter(page=OuterRef("pk"), member=member, added_at__gt=moment))
        return self.filter(Q(changed_at__gt=moment) | shared).order_by("-changed_at")

    def without_text(self) -> Self:
        return self.defer("text", "passages").select_related("campaign")


class Page(Writing):
    sort_key = models.CharField(max_length=LONGEST_KEY)
    locked = models.BooleanField(default=False)  # only its author and the GMs may edit it
    typed_links = models.JSONField(default=list)  # [link, uid of the player who typed it]; not masked for them
    reveals = models.JSONField(default=list)  # a `Reveal` for each time that a secret passage was told
    changed_at = models.DateTimeField(default=timezone.now)  # for players: edits to secrets do not count
    gm_changed_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)
    spared = models.BooleanField(default=False)  # a player deleted it with a GM's secrets in it, so it is never purged
    staged_by = models.CharField(max_length=12, blank=True)  # an unfinished import; until it ends, nobody sees the page
    picture = IdField(max_length=12, blank=True)  # the uid of the one that stands for it
    status = models.CharField(max_length=10, choices=PageStatus, blank=True)
    secret_picture = IdField(max_length=12, blank=True)  # these two are the truth, which only GMs know
    secret_status = models.CharField(max_length=10, choices=PageStatus, blank=True)

    objects = PageQuerySet.as_manager()

    class Meta(Writing.Meta):
        indexes = [
            models.Index(fields=["campaign", "sort_key", "uid"], name="page_by_title"),
            models.Index(fields=["campaign", "kind", "sort_key", "uid"], name="page_by_kind"),
            models.Index(fields=["campaign", "changed_at"], name="page_by_change"),
            models.Index(fields=["campaign", "gm_changed_at"], name="page_by_gm_change"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("wiki_page", args=[self.campaign.slug, self.uid])

    @property
    def parted(self) -> Parted:
        return Parted.stored(self.text, self.passages, self.reveals)

    @property
    def icon(self) -> str:
        return PageKind(self.kind).icon

    def changed_for(self, member: Member) -> datetime:
        return self.gm_changed_at if member.is_gm else self.changed_at

    def is_kept_by(self, member: Member) -> bool:
        """Whether someone who can see it may also delete it."""
        return member.is_gm or (member.plays and self.author_id == member.pk)

    def is_editable_by(self, member: Member) -> bool:
        return self.is_kept_by(member) or (member.plays and not self.locked)


class PageReader(CampaignRow):
    """One of a page's chosen players."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="readers")
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")
    added_at = models.DateTimeField(default=timezone.now)


class PageRevision(Writing):
    """A page as it was saved. It keeps the audience that it had then, even if the page is shared later."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="revisions")
    readers = models.JSONField(default=list)  # the uids of the chosen players
    digest = models.CharField(max_length=64)  # of all that is open, so equal in revisions that differ only in secret
    gm_digest = models.CharField(max_length=64)

    def was_open_to(self, member: Member) -> bool:
        if self.audience == Readership.PRIVATE:
            return self.author_id == member.pk and not member.watched_by
        return member.is_gm or self.audience == Readership.EVERYONE or member.uid in self.readers


class PageName(CampaignRow):
    """A name that links may call a page by."""

    class Standing(models.IntegerChoices):
        UID = 0
        TITLE = 1
        ALIAS = 2
        FORMER = 3
        FORMER_SECRET = 4  # dropped before everyone could read the page, so it may be a spoiler
        SECRET_ALIAS = 5

    CURRENT = (Standing.TITLE, Standing.ALIAS, Standing.SECRET_ALIAS)
    SECRET = (Standing.SECRET_ALIAS, Standing.FORMER_SECRET)

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="names")
    key = models.CharField(max_length=LONGEST_KEY)
    standing = models.PositiveSmallIntegerField(choices=Standing)

    class Meta(CampaignRow.Meta):
        indexes = [models.Index(fields=["campaign", "key"], name="page_name_by_key")]


class PageTag(CampaignRow):
    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="tagged")
    key = models.CharField(max_length=LONGEST_KEY)
    name = models.CharField(max_length=LONGEST_TITLE)
    secret = models.BooleanField(default=False)

    class Meta(CampaignRow.Meta):
        indexes = [models.Index(fields=["campaign", "key"], name="page_tag_by_key")]


class PageLink(CampaignRow):
    """A name that a page links to. The target depends on the reader, unless a rename has pinned it to one page."""

    source = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="links")
    key = models.CharField(max_length=LONGEST_KEY)
    secret = models.BooleanField()
    revealed_to = models.TextField(blank=True, default="")  # the readers of its passages, each between spaces
    pinned = models.ForeignKey(Page, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta(CampaignRow.Meta):
        indexes = [models.Index(fields=["campaign", "key"], name="page_link_by_key")]


class PictureQuerySet(models.QuerySet["Picture"]):
    def visible_to(self, member: Member) -> Self:
        in_a_passage = Q(place=PictureUse.Place.SECRET) & (Q() if member.is_gm else has_been_told(member))
        faces = PictureUse.FACES if member.is_gm else [PictureUse.Place.FACE]
        maps = [PictureUse.Place.MAP, *[PictureUse.Place.SECRET_MAP] * member.is_gm]
        shown = Q(place__in=[PictureUse.Place.OPEN, *faces, *maps]) | in_a_passage
        readable = Exists(Page.objects.visible_to(member).filter(pk=OuterRef("page")))
        on_a_page = Exists(PictureUse.objects.filter(readable, shown, picture=OuterRef("pk")))
        may_see = Q(on_a_page) | Q(Exists(Handout.objects.filter(picture=OuterRef("pk"))))
        if member.is_gm:
            may_see |= Q(backdrop=True)
        if not member.watched_by:
            may_see |= Q(uploader=member)
        return self.filter(may_see, campaign=member.campaign_id)

    def unused(self) -> Self:
        return self.filter(uses=None, handouts=None, backdrop=False)


class Picture(CampaignRow):
    file = models.CharField(max_length=40)  # the name of an upload
    uploader = models.ForeignKey(Member, null=True, on_delete=models.RESTRICT, related_name="+")
    backdrop = models.BooleanField(default=False)  # the GMs keep it for the stage, whether or not a page has it
    created_at = models.DateTimeField(default=timezone.now)

    objects = PictureQuerySet.as_manager()


class PictureUse(CampaignRow):
    class Place(models.TextChoices):
        OPEN = "open"
        SECRET = "secret"
        PAST = "past"  # only in earlier revisions, which may yet be restored
        FACE = "face"  # the page's own picture, apart from its text
        SECRET_FACE = "secretface"
        MAP = "map"
        SECRET_MAP = "secretmap"
        PAST_MAP = "pastmap"  # Undo may yet bring it back

    FACES = (Place.FACE, Place.SECRET_FACE)
    MAPS = (Place.MAP, Place.SECRET_MAP, Place.PAST_MAP)

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="pictures")
    picture = models.ForeignKey(Picture, on_delete=models.CASCADE, related_name="uses")
    place = models.CharField(max_length=10, choices=Place)
    revealed_to = models.TextField(blank=True, default="")  # as for a link


class HandoutQuerySet(models.QuerySet["Handout"]):
    def visible_to(self, member: Member) -> Self:
        readable = Exists(Page.objects.visible_to(member).filter(pk=OuterRef("page")))
        return self.filter(Q(page=None) | readable, campaign=member.campaign_id).order_by("-shown_at")


class Handout(CampaignRow):
    """A page or a picture that a GM has shown to the table."""

    page = models.ForeignKey(Page, null=True, on_delete=models.CASCADE, related_name="handouts")
    picture = models.ForeignKey(Picture, null=True, on_delete=models.CASCADE, related_name="handouts")
    title = models.CharField(max_length=LONGEST_TITLE)
    shown_at = models.DateTimeField(default=timezone.now)

    objects = HandoutQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("handout", args=[self.campaign.slug, self.uid])
