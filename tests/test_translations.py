import pytest
from babel.messages.catalog import Catalog
from django.utils.translation import trans_real

from tests.harness import messages

EVERY_CATALOGUE = pytest.mark.parametrize(
    ("language", "domain", "path"), list(messages.catalogues()), ids=lambda part: getattr(part, "name", part)
)
IN_ESTONIAN = {"Accept-Language": "et-EE,et;q=0.9,en;q=0.8"}


def test_every_language_on_offer_has_its_catalogues(settings):
    assert {language for language, *_ in messages.catalogues()} == set(dict(settings.LANGUAGES)) - {"en"}


@EVERY_CATALOGUE
def test_every_string_is_translated(language, domain, path):
    faults = list(messages.faults(messages.read(path), messages.wanted(language, domain)))
    assert not faults, "Run `make messages`, translate what it lists, and run it again."


@EVERY_CATALOGUE
def test_the_compiled_catalogue_is_up_to_date(language, domain, path):
    fresh = messages.compiled(messages.read(path))
    assert messages.lookups(path.with_suffix(".mo").read_bytes()) == messages.lookups(fresh)


def test_each_kind_of_fault_is_found():
    source, catalogue = Catalog("et"), Catalog("et")
    cards = ("%(n)s card", "%(n)s cards")
    for string in ("Flip", "Pair", "Pile", "Ace", cards):
        source.add(string)
    catalogue.add("Pair", "")
    catalogue.add("Pile", "Hunnik", flags=["fuzzy"])
    catalogue.add("Ace", "Äss")
    catalogue.add("Gone", "Läinud")
    catalogue.add(cards, ("%(n)s kaart", "%(arv)s kaarti"))
    assert list(messages.faults(catalogue, source)) == [
        "missing: 'Flip'",
        "stale: 'Gone'",
        "untranslated: 'Pair'",
        "fuzzy: 'Pile'",
        f"placeholders differ: {cards!r}",
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", '_("Flip")\nngettext_lazy("%(n)s card", "%(n)s cards", "n")'),
        ("a.js", '`${gettext("Flip")}`; ngettext("%(n)s card", "%(n)s cards", n);'),
        (
            "a.html",
            (
                "<p>\n    {% translate 'Flip' %}\n  {% blocktranslate count n=1 %}{{ n }} card"
                "{% plural %}{{ n }} cards{% endblocktranslate %}"
            ),
        ),
    ],
)
def test_strings_are_found_in_each_kind_of_source(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    found = [string for _, string in messages.strings_in(tmp_path / name)]
    assert found == ["Flip", ("%(n)s card", "%(n)s cards")]


@pytest.mark.django_db
def test_the_browsers_language_chooses_that_of_pages_and_scripts(client):
    assert "Kuidas mängida" in client.get("/rules/", headers=IN_ESTONIAN).text
    assert '"Your turn": "Sinu kord"' in client.get("/jsi18n/", headers=IN_ESTONIAN).text
    assert "How to play" in client.get("/rules/", headers={"Accept-Language": "fi"}).text


@pytest.mark.django_db
def test_the_libraries_words_on_the_account_pages_are_estonian_too(client, django_user_model, monkeypatch):
    looked_up = set()

    def note(self, message):
        looked_up.add(message)
        return real(self, message)

    real = trans_real.DjangoTranslation.gettext
    monkeypatch.setattr(trans_real.DjangoTranslation, "gettext", note)
    django_user_model.objects.create_user("Taken", password="seven-of-hearts")
    refused = [
        ("signup", {"username": "Taken", "email": "x", "password1": "1234", "password2": "4321"}),
        ("signup", {"username": "", "password1": "password", "password2": "password"}),
        ("login", {"login": "Taken", "password": "wrong"}),
    ]
    pages = [client.post(f"/accounts/{name}/", form, headers=IN_ESTONIAN) for name, form in refused]
    client.post("/accounts/login/", {"login": "Taken", "password": "seven-of-hearts"}, headers=IN_ESTONIAN)
    for name in ("password/change", "2fa", "2fa/totp/activate", "reauthenticate"):
        pages.append(client.post(f"/accounts/{name}/", {"code": "1"}, headers=IN_ESTONIAN))
        pages.append(client.get(f"/accounts/{name}/", headers=IN_ESTONIAN))

    estonian = trans_real.translation("et")
    english = {message for message in looked_up if real(estonian, message) == message} - {":"}
    assert "This field is required." in looked_up
    assert not {message for message in english if any(message in page.text for page in pages)}
