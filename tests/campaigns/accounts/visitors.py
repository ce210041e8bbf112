from django.contrib.auth import get_user
from django.test import Client

PASSWORD = "brass lantern gravity"
NEW_PASSWORD = "quiet airlock moth"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def who(client):
    return get_user(client).username or None


def sign_in(client, username, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": username, "password": password}, **options)


def sign_up(client, username, path="/accounts/signup/", **fields):
    return client.post(path, {"username": username, "password1": PASSWORD, "password2": PASSWORD} | fields)


def use_reset_link(client, link):
    page = client.get(link, follow=True)
    return client.post(page.request["PATH_INFO"], {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
