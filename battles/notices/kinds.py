from django.db import models


class NoticeKind(models.TextChoices):
    TURN = "turn", "It is my turn"
    POWER = "power", "My power has reached the level I chose"
    DEADLINE = "deadline", "A deadline of mine is near"
    MENTION = "mention", "Someone mentions me, or whispers to me"
    STORY = "story", "A scene waits for me, or there is news of an application"
    RESULT = "result", "A battle of mine has a result"
    ORDERS = "orders", "My standing orders have stopped"
    GM = "gm", "A GM answers me or changes my seat, or a player asks me as GM"
