"""A program that uses the API with a member's token."""

from django.test import Client

from campaigns.tokens.actions import issue
from foundation.ids import random_id


class Program:
    """An address without a leading slash is within the member's campaign. With no member, it has no token."""

    def __init__(self, member, **options):
        self.home = f"/api/v1/campaigns/{member.campaign.slug}" if member else ""
        self.token = issue(member.user, random_id(), **options) if member else ""
        headers = {"Authorization": f"Bearer {self.token}"} if member else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def address(self, path):
        return path if path.startswith("/") else f"{self.home}/{path}".rstrip("/")

    def get(self, path="", query=None):
        return self.client.get(self.address(path), query)

    def read(self, path="", **query):
        response = self.get(path, query)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, body, key=""):
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(self.address(path), body, "application/json", headers=headers)

    def patch(self, path, body):
        return self.client.patch(self.address(path), body, "application/json")

    def delete(self, path, _=None):
        return self.client.delete(self.address(path))


def fault(response):
    return response.status_code, response.json()["code"], response.json()["field"]
