from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.urls import include, path


class BareRow(models.Model):
    author = models.IntegerField()

    class Meta:
        app_label = "benchmark"


@login_required
def bare(request: HttpRequest) -> HttpResponse:
    """The least that a signed-in view can do and still make one durable insert."""
    BareRow.objects.create(author=request.user.pk)
    return HttpResponse(status=204)


urlpatterns = [path("bare/", bare), path("", include("tablekeep.urls"))]
