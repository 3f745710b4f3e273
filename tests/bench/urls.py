from django.http import HttpResponse
from django.urls import path

from battles import budgets
from battles.threads import fragments
from spacewars import urls as site


def yardstick(request):
    return HttpResponse(request.user.username)


def forget(request):
    fragments.kept.clear()
    return HttpResponse(status=204)


urlpatterns = [path("yardstick/", yardstick), path("forget/", forget), *site.urlpatterns]
handler500 = site.handler500

for budget in vars(budgets).values():
    if isinstance(budget, budgets.Budget):
        object.__setattr__(budget, "most", 10**15)
