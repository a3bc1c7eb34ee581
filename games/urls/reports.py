"""The addresses at which players report one another."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
