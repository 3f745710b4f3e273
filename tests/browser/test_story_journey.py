"""From an application to a scene with several characters, to a battle, and back."""

import re

import pytest
from playwright.sync_api import expect

from battles.models import Campaign, Thread
from battles.referee import sweep
from tests.browser.conftest import DESKTOP, PHONE
from tests.support.browser.access import faults
from tests.support.browser.steps import button, press, send, show
from tests.support.cast import post


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def say(page, speaker, words):
    page.get_by_role("radio", name=speaker).check()
    page.locator("#text").fill(words)
    send(page)


def last_post(page):
    return page.locator("#posts .post").last


def apply_and_be_accepted(sam, gwen):
    follow(sam, "Cast")
    follow(sam, "Apply for Captain, Columbia")
    sam.get_by_label("Your character’s name").fill("Ines Zheng")
    sam.get_by_label("Species").fill("Human")
    sam.get_by_label("How often can you post?").fill("Daily.")
    press(sam, "Send the application")

    gwen.goto("/gm/")
    follow(gwen, "Review Ines Zheng")
    gwen.get_by_label("A word with your answer").fill("She needs a rank.")
    press(gwen, "Ask for changes")
    sam.goto("/notices/")
    follow(sam, "asks for changes")
    follow(sam, "Edit your character")
    sam.get_by_label("Rank or title").fill("Capt.")
    press(sam, "Save")
    follow(sam, "Back to the application")
    press(sam, "Send it again")
    gwen.reload()
    press(gwen, "Accept")
    expect(last_post(sam)).to_contain_text("Welcome aboard")


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_from_an_application_to_a_scene_to_a_battle_and_back(cast, visit, screen):
    campaign, (earth, klingon) = cast.campaign, cast.campaign.factions.all()
    questions = {"questions": ["How often can you post?"], "character_fields": ["Species"]}
    Campaign.objects.update(joining="application", about="A **cold** war.", **questions)
    campaign.positions.create(title="Captain", ship="Columbia", faction=earth)
    episode = campaign.episodes.create(title="First contact")
    korrd = cast.character(cast.kor, "Korrd", faction=klingon, ship="Somraw", position="Captain")
    sam, gwen = visit(cast.sam, campaign, **screen), visit(cast.gwen, campaign, **screen)
    apply_and_be_accepted(sam, gwen)

    # The GM opens the scene with a character who is made as the post is written.
    gwen.goto(campaign.get_absolute_url())
    follow(gwen, "The story")
    follow(gwen, "Start a scene")
    gwen.get_by_label("Title").fill("Parley")
    gwen.get_by_label("Place", exact=True).fill("Cinder Gate")
    gwen.get_by_label("Episode").select_option("First contact")
    for name in ("Capt. Ines Zheng", "Korrd"):
        gwen.get_by_role("checkbox", name=name).check()
    gwen.get_by_role("radio", name="A character").check()
    gwen.get_by_label("The character’s name").fill("The Envoy")
    gwen.locator("#text").fill("Two ships wait. [private=Zheng]The Envoy’s hands are shaking.[/private]")
    press(gwen, "Post")
    gwen.get_by_label("Who posts next").select_option(label="Capt. Ines Zheng")
    say(gwen, "The Envoy", "“Captain, will you speak first?”")
    scene = Thread.objects.get(title="Parley")

    sam.goto(campaign.get_absolute_url())
    follow(sam, "Ines Zheng’s post in Parley")
    expect(sam.locator(".private-lines")).to_contain_text("hands are shaking")
    expect(sam.get_by_role("radio", name="Capt. Ines Zheng")).to_be_checked()
    say(sam, "Capt. Ines Zheng", "“We came to talk, [[Korrd]].”")
    post(cast.kor, scene, text="“We did not.”", speaker=str(korrd.pk))
    expect(last_post(sam)).to_contain_text("We did not")
    expect(sam.locator("#cue")).not_to_contain_text("post")
    assert faults(sam) == []

    follow(sam, "Start a battle here")
    expect(sam.get_by_role("checkbox", name="Somraw")).to_be_checked()
    assert faults(sam) == []
    press(sam, "Open the muster")
    expect(sam.get_by_role("heading", level=1)).to_have_text("Battle of Cinder Gate")
    expect(sam.locator("#plot")).to_contain_text("Korrd (kor)")
    press(sam, "Start the battle")
    button(sam, "Fire all").click()
    show(sam, "write")
    expect(sam.get_by_role("radio", name="Capt. Ines Zheng")).to_be_checked()
    sam.locator("#text").fill("“Fire.”")
    send(sam)
    post(cast.kor, scene.battles.get(), "surrender")
    post(cast.sam, scene.battles.get(), "done")
    sweep.run()

    follow(sam, "Back to the scene")
    expect(last_post(sam)).to_contain_text(re.compile(r"Battle of Cinder Gate is won by Earth.*Somraw", re.DOTALL))
    say(sam, "Capt. Ines Zheng", "“Now we talk.”")
    follow(sam, episode.title)
    expect(sam.locator(".chapter h2")).to_have_text(["Parley", "Battle of Cinder Gate", "Parley"])
    follow(sam, "Capt. Ines Zheng")
    expect(sam.get_by_role("main")).to_contain_text(re.compile(r"Parley.*Battle of Cinder Gate.*Human", re.DOTALL))
