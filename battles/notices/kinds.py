from django.db import models


class NoticeKind(models.TextChoices):
    TURN = "turn", "It is my turn"
    POWER = "power", "My power has reached the level I chose"
    DEADLINE = "deadline", "A deadline of mine is near"
    MENTION = "mention", "Someone mentions me, or whispers to me"
    STORY = "story", "A scene or a shared draft waits for me, or there is news of an application"
    WATCHED = "watched", "There are new posts in what I watch"
    FOLLOWED = "followed", "There are new posts in what I follow"
    WAR = "war", "My faction is called to a muster, or a fleet or a task of its own is done"
    APPROVAL = "approval", "A map, design or request is sent to me as GM, or mine is answered"
    RESULT = "result", "A battle of mine has a result"
    ORDERS = "orders", "My standing orders have stopped"
    GM = "gm", "A GM answers me or changes my seat, or a player asks me as GM"
