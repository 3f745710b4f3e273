from django.urls import path

from ships.officers import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/officers/", views.officer_list, name="officers"),
]
