from django.db import models


class Spending(models.Model):
    """How much of one budget an account or an address has used on one day. See budgets.py."""

    spender = models.CharField(max_length=40)
    budget = models.CharField(max_length=20)
    day = models.DateField()
    used = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["spender", "budget", "day"], name="one_spending_a_day")]

    def __str__(self) -> str:
        return f"{self.budget} of {self.spender} on {self.day}"
