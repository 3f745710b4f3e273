from django.http import HttpResponse
from django.urls import path

from battles import budgets
from spacewars.urls import urlpatterns as site


def yardstick(request):
    return HttpResponse(request.user.username)


urlpatterns = [path("yardstick/", yardstick), *site]

for budget in vars(budgets).values():
    if isinstance(budget, budgets.Budget):
        object.__setattr__(budget, "most", 10**15)
