"""The addresses that teach the game."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
