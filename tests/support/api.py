import secrets

from django.test import Client

from battles.api.models import Token


def bot(user, may_post=True, opens_scenes=False):
    token = Token.issue(user.pk, secrets.token_hex(4), may_post, opens_scenes)
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def address(thread, part=""):
    return f"/api/v1/battles/{thread.pk}{part}"


def send(client, thread, key=None, **body):
    headers = {"Idempotency-Key": key or secrets.token_hex(4)}
    return client.post(address(thread, "/posts"), body, "application/json", headers=headers)


def preview(client, thread, **body):
    return client.post(address(thread, "/preview"), body, "application/json")


def failure(response):
    error = response.json()["error"]
    return response.status_code, error["code"], error["rule"], error["line"]
